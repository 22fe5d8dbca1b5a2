//! Plans, refusals, cancelling and going on.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use qiju::endgame::{Crew, Material, Progress, Resource, Room, TableError, Tables};
use qiju::rules::xiangqi::START_FEN;

use crate::folder::{CACHE_BYTES, Folder, PLENTY, board, crew, material};

#[test]
fn smaller_tables_are_built_first_and_none_twice() {
    let folder = Folder::empty();
    assert_eq!(folder.add("KA-KN"), ["KN-K", "KN-KA"]);
    assert_eq!(folder.add("KN-KAA KAA-KN"), ["KN-KAA"]);
    assert!(folder.plan(&[material("KN-KAA"), material("KAB-KBB")]).unwrap().is_empty());
    assert_eq!(folder.most_pieces(), 5);
}

#[test]
fn a_build_that_will_not_fit_is_refused_before_it_begins() {
    let folder = Folder::empty();
    let plan = folder.plan(&[material("KR-KAB")]).unwrap();
    let needs = plan.needs();
    for (room, scarce) in [
        (Room { memory: needs.memory - 1, ..needs }, Resource::Memory),
        (Room { disk: needs.disk - 1, ..needs }, Resource::Disk),
    ] {
        let refusal = folder.build(&plan, room, &crew(), |progress| panic!("{progress:?}"));
        assert!(matches!(refusal, Err(TableError::NoRoom { resource, .. }) if resource == scarce));
    }
    assert_eq!(folder.folder().read_dir().unwrap().count(), 0);

    folder.build(&plan, needs, &crew(), |_| ()).unwrap();
    let written: u64 = folder.list().into_iter().map(|table| folder.statistics(table).unwrap().bytes).sum();
    assert!((needs.disk / 3..needs.disk * 3).contains(&written));
}

#[test]
fn a_full_board_has_no_plan_and_no_value() {
    let (folder, start) = (Folder::empty(), board(START_FEN));
    assert!(matches!(folder.plan(&[Material::of(&start)]), Err(TableError::TooLarge(_))));
    assert!(matches!(folder.probe(&start), Err(TableError::Missing(_))));
}

#[test]
fn a_cancelled_build_keeps_what_is_whole_and_goes_on_from_there() {
    let (folder, cancelled) = (Folder::empty(), AtomicBool::new(false));
    let crew = Crew { is_cancelled: &|| cancelled.load(Relaxed), ..crew() };
    let ended = folder.build(&folder.plan(&[material("KN-KAA")]).unwrap(), PLENTY, &crew, |progress| {
        if matches!(progress, Progress::Reached(table, 5) if table == material("KN-KA")) {
            cancelled.store(true, Relaxed);
        }
    });
    assert!(matches!(ended, Err(TableError::Cancelled)));
    assert_eq!(folder.reopened().list(), [material("KN-K")]);
    assert_eq!(folder.add("KN-KAA"), ["KN-KA", "KN-KAA"]);
}

#[test]
fn the_draft_of_a_killed_build_is_no_table_and_is_removed() {
    let folder = Folder::with("KP-K");
    folder.write(".tmpkilled.qtb-draft", &folder.read("KP-K.qtb")[..100]);
    assert_eq!(folder.reopened().list(), [material("KP-K")]);
    folder.add("KP-KA");
    assert!(!folder.path(".tmpkilled.qtb-draft").exists());
}

#[test]
fn the_number_of_threads_changes_no_byte() {
    let [one, five] = [1, 5].map(|threads| {
        let (folder, crew) = (Folder::empty(), Crew::of(NonZeroUsize::new(threads).unwrap()));
        folder.build(&folder.plan(&[material("KR-KCA")]).unwrap(), PLENTY, &crew, |_| ()).unwrap();
        folder.read("KR-KCA.qtb")
    });
    assert!(one == five);
}

#[test]
fn builds_may_share_a_folder() {
    let folder = Folder::empty();
    let plan = folder.plan(&[material("KN-KAB")]).unwrap();
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| folder.reopened().build(&plan, PLENTY, &crew(), |_| ()).unwrap());
        }
    });
    assert!(!folder.covers(material("KAB-KN")));
    folder.refresh().unwrap();
    assert!(folder.covers(material("KAB-KN")));
    folder.verify(material("KN-KB"), &crew(), |_| ()).unwrap();
}

#[test]
fn a_folder_is_made_by_the_first_build_and_a_file_is_no_folder() {
    let outer = Folder::empty();
    let tables = Tables::open(&outer.path("new/tables"), CACHE_BYTES).unwrap();
    let room = Room::available(tables.folder()).unwrap();
    tables.build(&tables.plan(&[material("KP-K")]).unwrap(), room, &crew(), |_| ()).unwrap();
    let opened = Tables::open(&outer.path("new/tables/KP-K.qtb"), CACHE_BYTES);
    assert!(matches!(opened, Err(TableError::Io { .. })));
}
