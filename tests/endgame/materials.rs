//! How a material is written, read and named.

use qiju::endgame::{BadMaterial, Material, Positions, textbook};

use crate::folder::{Folder, board, material};

#[test]
fn a_material_is_read_in_any_order_and_written_in_one() {
    assert_eq!(material("kbapcnr-KEH").to_string(), "KRNCPAB-KNB");
    assert_eq!(Material::of(&board("4k4/9/n8/9/9/9/9/9/3K5/5A3 w")).to_string(), "KA-KN");
}

#[test]
fn a_bad_material_is_refused_with_its_reason() {
    let reason = |text: &str| text.parse::<Material>().unwrap_err();
    for shapeless in ["", "-", "KR", "KRKA", "R-KA", "KR-"] {
        assert_eq!(reason(shapeless), BadMaterial::Shape, "{shapeless}");
    }
    assert_eq!(reason("KQ-K"), BadMaterial::Letter('Q'));
    assert_eq!(reason("KK-K"), BadMaterial::Letter('K'));
    assert_eq!(reason("K-K-K"), BadMaterial::Letter('-'));
    assert_eq!(reason("KRRR-K"), BadMaterial::TooMany { letter: 'R', most: 2 });
    assert_eq!(reason(&format!("K-K{}", "P".repeat(300))), BadMaterial::TooMany { letter: 'P', most: 5 });
}

#[test]
fn a_table_has_the_stronger_side_as_red() {
    for (either, table) in
        [("KAABB-KP", "KP-KAABB"), ("KNC-KR", "KR-KNC"), ("KC-KNP", "KNP-KC"), ("KR-KRA", "KRA-KR")]
    {
        assert_eq!(material(either).table(), material(table));
        assert_eq!(material(table).table(), material(table));
    }
}

#[test]
fn materials_have_the_textbooks_names() {
    for (text, zh, en) in [
        ("KN-KA", "单马对单士", "Horse against advisor"),
        ("KA-KN", "单马对单士", "Horse against advisor"),
        ("KR-KAABB", "单车对士象全", "Chariot against two advisors and two elephants"),
        ("KR-KNAA", "单车对马双士", "Chariot against horse and two advisors"),
        ("KNP-KC", "马兵对单炮", "Horse and soldier against cannon"),
        ("KCA-KAB", "炮仕对单士象", "Cannon and advisor against advisor and elephant"),
        ("KPPP-KABB", "三兵对单缺士", "Three soldiers against advisor and two elephants"),
        ("KCAAB-KPP", "炮单缺相对双卒", "Cannon, two advisors and elephant against two soldiers"),
        ("KP-K", "单兵对单将", "Soldier against bare general"),
    ] {
        let name = material(text).name();
        assert_eq!((name.zh.as_str(), name.en.as_str()), (zh, en));
    }
}

#[test]
fn the_index_has_only_reachable_points_and_folds_like_pieces_and_the_mirror() {
    let rows = |text| Positions::of(material(text)).unwrap().slots() / (2 * 9 * 9);
    // A half of the board and the centre file.
    assert_eq!(rows("KR-K"), 50);
    assert_eq!(rows("KP-K"), 31);
    assert_eq!(rows("KR-KAB"), 50 * 5 * 7);
    assert_eq!(rows("KR-KAABB"), 50 * (5 * 4 / 2) * (7 * 6 / 2));
    // 40 pairs are mirror images of each other, and 45 are on the centre file.
    assert_eq!(rows("KNN-K"), (90 * 89 / 2 + 40 + 45) / 2);
}

#[test]
fn the_textbook_has_the_core_endings_and_fits_in_four_gigabytes() {
    let plan = Folder::empty().plan(&textbook()).unwrap();
    for core in ["KN-KA", "KCP-KB", "KR-KAABB", "KR-KNAA", "KR-KCBB", "KNP-KC"] {
        assert!(plan.tables().any(|(table, _)| table == material(core)), "{core}");
    }
    assert!(plan.needs().memory < 4_000_000_000);
}
