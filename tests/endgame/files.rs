//! The format of a table's file, read here as `docs/endgames.md` gives it, and what damage to one does.

use qiju::endgame::{Damage, Positions, TableError, Tables, Value};
use qiju::rules::xiangqi::Board;

use crate::folder::{Folder, board, crew, material};

const SEALS_AT: usize = 106;

/// A file taken apart.
struct Contents {
    head: Vec<u8>,
    blocks: Vec<Vec<u8>>,
}

impl Contents {
    fn read(bytes: &[u8], count: usize) -> Contents {
        let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap());
        let end = SEALS_AT + 8 * count;
        assert_eq!(word(end), crc32fast::hash(&bytes[..end]));
        let mut rest = &bytes[end + 4..];
        let unpack = |seal: usize| {
            let packed = rest.split_off(..word(seal) as usize).unwrap();
            assert_eq!(word(seal + 4), crc32fast::hash(packed));
            zstd::decode_all(packed).unwrap()
        };
        let blocks = (SEALS_AT..end).step_by(8).map(unpack).collect();
        assert!(rest.is_empty());
        Contents { head: bytes[..SEALS_AT].into(), blocks }
    }

    /// With checksums that fit.
    fn write(&self) -> Vec<u8> {
        let packed = Vec::from_iter(self.blocks.iter().map(|block| zstd::bulk::compress(block, 1).unwrap()));
        let mut header = self.head.clone();
        header.extend(
            packed
                .iter()
                .flat_map(|block| [block.len() as u32, crc32fast::hash(block)])
                .flat_map(u32::to_le_bytes),
        );
        header.extend(crc32fast::hash(&header).to_le_bytes());
        [header, packed.concat()].concat()
    }
}

/// Red mates with the next move, by stalemate.
fn soldier_wins() -> Board {
    board("3k5/9/3P5/9/9/9/9/9/9/5K3 w")
}

/// Lane 18 has the generals on f0 and d9, and row 19 of the 31 the soldier on d7.
const SOLDIER_WINS_AT: usize = 18 * 31 + 19;

fn damage(result: Result<impl std::fmt::Debug, TableError>) -> Damage {
    match result {
        Err(TableError::Damaged { damage, .. }) => damage,
        other => panic!("there should be damage, but there is {other:?}"),
    }
}

#[test]
fn the_format_is_as_documented() {
    let folder = Folder::with("KP-K");
    let Contents { head, blocks } = Contents::read(&folder.read("KP-K.qtb"), 2);
    assert_eq!(head[..22], *b"QIJUEGTB\x01\0\0\0\0\x01\0\0\0\0\0\0\0\0");
    let red = folder.statistics(material("KP-K")).unwrap().tallies.0[0];
    let longest = red.longest_mate.unwrap();
    let counts =
        [red.wins, red.draws, red.losses, red.by_perpetual_check, longest.slot].map(u64::to_le_bytes);
    assert_eq!(head[22..64], [counts.as_flattened(), &longest.plies.to_le_bytes()].concat());

    assert_eq!(blocks[0].len(), 31 * 81);
    assert_eq!(folder.probe(&soldier_wins()).unwrap().plies(), Some(1));
    assert_eq!(blocks[0][SOLDIER_WINS_AT], 1 + 1);
}

/// If this fails, files that were built before would be misread: the format needs a new version.
#[test]
fn the_index_and_the_codes_are_those_of_version_one() {
    let folder = Folder::with("KPP-KA KCA-KB KR-KP");
    let digest = |table: &str| {
        let rows = Positions::of(material(table)).unwrap().slots() as usize / (2 * 81);
        let Contents { head, blocks } =
            Contents::read(&folder.read(&format!("{table}.qtb")), 2 * rows.div_ceil(256));
        crc32fast::hash(&[head, blocks.concat()].concat())
    };
    assert_eq!(["KPP-KA", "KCA-KB", "KR-KP"].map(digest), [1_517_175_763, 2_756_481_234, 675_510_201]);
}

#[test]
fn any_changed_byte_and_any_other_length_is_noticed() {
    let folder = Folder::with("KP-K");
    let sound = folder.read("KP-K.qtb");
    let changed = (0..sound.len()).map(|at| [&sound[..at], &[!sound[at]], &sound[at + 1..]].concat());
    let cut = (0..sound.len()).map(|length| sound[..length].to_vec());
    for bytes in changed.chain(cut).chain([[&sound[..], &[0]].concat()]) {
        folder.write("KP-K.qtb", &bytes);
        let checked = folder.reopened().check(material("KP-K"), &crew());
        assert!(
            matches!(checked, Err(TableError::Damaged { .. } | TableError::OtherFormat { .. })),
            "{checked:?}"
        );
    }
}

#[test]
fn a_probe_names_a_damaged_file_and_sets_it_aside() {
    let folder = Folder::with("KP-K");
    let mut bytes = folder.read("KP-K.qtb");
    bytes[SEALS_AT + 40] ^= 1;
    folder.write("KP-K.qtb", &bytes);

    let error = folder.probe(&soldier_wins()).unwrap_err().to_string();
    assert!(error.ends_with("KP-K.qtb is damaged: block 0 cannot be read"), "{error}");
    assert_eq!(folder.read("KP-K.qtb.damaged"), bytes);
    assert!(matches!(folder.probe(&soldier_wins()), Err(TableError::Missing(_))));

    assert_eq!(folder.add("KP-K"), ["KP-K"]);
    assert_eq!(folder.probe(&soldier_wins()).unwrap().plies(), Some(1));
}

#[test]
fn a_build_repairs_a_damaged_table_that_it_needs() {
    let folder = Folder::with("KN-KA");
    let mut bytes = folder.read("KN-KA.qtb");
    *bytes.last_mut().unwrap() ^= 1;
    folder.write("KN-KA.qtb", &bytes);
    assert_eq!(folder.add("KN-KAA"), ["KN-KA", "KN-KAA"]);
    assert!(folder.path("KN-KA.qtb.damaged").exists());
}

#[test]
fn a_file_under_another_name_is_not_believed() {
    let folder = Folder::with("KN-K");
    for name in ["KR-K.qtb", "K-KC.qtb", "kp-k.qtb", "KA-K.qtb", "KRRNNCC-KRRNNCC.qtb", "notes.txt"] {
        folder.write(name, &folder.read("KN-K.qtb"));
    }
    let tables = folder.reopened();
    assert_eq!(tables.list(), [material("KN-K"), material("KR-K")]);
    assert_eq!(damage(tables.statistics(material("KR-K"))), Damage::OtherMaterial);
}

#[test]
fn a_file_in_another_format_is_left_untouched() {
    let folder = Folder::with("KP-K");
    let newer = b"QIJUEGTB\x02\0 and whatever comes after";
    folder.write("KP-K.qtb", newer);
    let tables = folder.reopened();
    assert!(matches!(tables.probe(&soldier_wins()), Err(TableError::OtherFormat { version: 2, .. })));
    let built =
        tables.build(&tables.plan(&[material("KP-KA")]).unwrap(), crate::folder::PLENTY, &crew(), |_| ());
    assert!(matches!(built, Err(TableError::OtherFormat { version: 2, .. })));
    assert_eq!(folder.read("KP-K.qtb"), newer);
}

#[test]
fn a_file_that_another_process_has_replaced_is_not_set_aside() {
    let folder = Folder::with("KP-K");
    let mut repacked = Contents::read(&folder.read("KP-K.qtb"), 2);
    repacked.blocks[0].resize(2 * 31 * 81, 0);
    folder.write("KP-K.qtb", &repacked.write());
    assert_eq!(folder.probe(&soldier_wins()).unwrap().plies(), Some(1));
    assert!(!folder.path("KP-K.qtb.damaged").exists());
}

#[test]
fn verifying_finds_what_checksums_cannot() {
    let folder = Folder::with("KP-K");
    let sound = folder.read("KP-K.qtb");
    let verify_after = |change: &dyn Fn(&mut Contents)| {
        let mut contents = Contents::read(&sound, 2);
        change(&mut contents);
        folder.write("KP-K.qtb", &contents.write());
        folder.reopened().verify(material("KP-K"), &crew(), |_| ())
    };
    verify_after(&|_| ()).unwrap();
    assert!(matches!(
        damage(verify_after(&|file| file.blocks[0][SOLDIER_WINS_AT] += 2)),
        Damage::Value { .. }
    ));
    assert!(matches!(
        damage(verify_after(&|file| file.blocks[1] = vec![0xff; 2 * 31 * 81])),
        Damage::Value { .. }
    ));
    assert_eq!(damage(verify_after(&|file| file.head[22] ^= 1)), Damage::Statistics);
    assert_eq!(damage(verify_after(&|file| file.blocks[1].truncate(81))), Damage::Block(1));
    assert!(folder.reopened().list().is_empty());
}

#[test]
fn threads_get_the_same_values_through_the_smallest_cache() {
    let folder = Folder::with("KR-KAABB");
    let (positions, cramped) =
        (Positions::of(material("KR-KAABB")).unwrap(), Tables::open(folder.folder(), 0).unwrap());
    let boards = Vec::from_iter((0..positions.slots()).step_by(997).filter_map(|slot| positions.get(slot)));
    let values =
        |tables: &Tables| Vec::<Value>::from_iter(boards.iter().map(|board| tables.probe(board).unwrap()));
    let expected = values(&folder);
    assert!(expected.len() > 500);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(values(&cramped), expected));
        }
    });
}
