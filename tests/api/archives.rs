//! Zips, gzips and folders.

use std::io::{Cursor, Write};
use std::process::Stdio;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;
use zip::write::SimpleFileOptions;

use crate::support::{App, Database, Process, assert_has, eventually, output, qiju};

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

fn overwrite(bytes: &mut [u8], old: &[u8], new: &[u8]) {
    while let Some(place) = bytes.windows(old.len()).position(|found| found == old) {
        bytes[place..place + new.len()].copy_from_slice(new);
    }
}

fn game(title: &str) -> Vec<u8> {
    format!("[Title \"{title}\"]\n[Red \"{title}\"]\n\n1. 炮二平五 *\n\n").into()
}

#[tokio::test]
async fn a_zips_folders_become_collections_and_its_bad_files_are_named() {
    let app = App::start().await;
    let mut book = zip(&[
        ("序.pgn", &game("序")),
        ("GBK!\\b.pgn", &[game("一"), game("二")].concat()),
        ("__MACOSX/._b.pgn", b"\0\x05\x16\x07"),
        ("../残局/车/.DS_Store", b"\0"),
        ("../残局/车/c.pgn", &game("三")),
        ("封面.png", b"\x89PNG"),
        ("空.txt", b""),
        ("内.zip", &zip(&[("d.pgn", &game("四"))])),
        ("跋.pgn", &game("跋")),
    ]);
    overwrite(&mut book, b"GBK!", &encoding_rs::GBK.encode("开局").0);
    let (collection, report) = app.collect(&book, "").await;
    assert_has!(report, {"format": "zip", "imported": 5, "failed": 3, "records": [
        {"file": "序.pgn"}, {"file": "开局/b.pgn"}, {}, {"file": "残局/车/c.pgn"},
        {"file": "封面.png", "error": {"code": "unreadable_record"}}, {"file": "空.txt", "game": null}, {"game": null}, {},
    ]});
    assert!(report["records"][6]["error"]["detail"].as_str().unwrap().contains("Unpack it first"));
    assert_has!(app.send("POST", &format!("/v1/imports?collection={collection}"), book).await.ok(), {"skipped": 5});
    assert_has!(app.get("/v1/collections").await.ok()["items"], [
        {"games": 5}, {"name": "开局", "parent": collection, "games": 2}, {"name": "残局", "games": 1}, {"name": "车"},
    ]);
    assert_eq!(
        app.titles(&format!("collection={collection}&sort=order")).await,
        json!(["序", "一", "二", "三", "跋"])
    );
    assert_has!(app.send("POST", "/v1/imports", [gzip(&game("甲")), gzip(&game("乙"))].concat()).await.ok(), {"imported": 2});
}

#[tokio::test]
async fn an_archive_that_is_damaged_or_past_a_limit_is_refused_before_anything_is_stored() {
    let app = App::start().await;
    let (good, blank) = (game("好"), gzip(&[b'\n'; 1 << 20]));
    let (whole_zip, whole_gzip) = (zip(&[("a.pgn", &good)]), gzip(&good.repeat(500)));
    let mut vast = zip(&[("a.pgn", &good), ("b.pgn", &[b' '; 77_777])]);
    overwrite(&mut vast, &77_777_u32.to_le_bytes(), &2_000_000_000_u32.to_le_bytes());
    for (file, status, cause) in [
        (whole_zip[..whole_zip.len() - 30].to_vec(), 422, "cut short"),
        (whole_gzip[..whole_gzip.len() - 9].to_vec(), 422, "cut short"),
        (zip(&[("[Content_Types].xml", b"<Types/>"), ("a.pgn", &good)]), 422, "Office"),
        (zip(&[]), 422, "No game"),
        ([gzip(&good), blank.repeat(65)].concat(), 413, "can unpack to"),
        (vast, 413, "can unpack to"),
        (zip(&[("a.pgn", &good), (&("a/".repeat(17) + "b.pgn"), &good)]), 413, "16 deep"),
    ] {
        let reply = app.send("POST", "/v1/imports", file).await;
        assert!(reply.status == status && reply.text().contains(cause), "{cause}: {}", reply.text());
    }
    let mut lying = zip(&[("b.pgn", &[&good[..], &vec![b' '; 77_777 - good.len()]].concat())]);
    overwrite(&mut lying, &77_777_u32.to_le_bytes(), &100_u32.to_le_bytes());
    app.send("POST", "/v1/imports", lying).await.refused(422, "unreadable_record");
    assert_eq!(app.database.count("games").await, 0);
}

#[tokio::test]
async fn an_import_shows_its_progress_to_its_player_alone() {
    let app = App::guarded().await;
    let (coach, stranger) = (app.new_player("教练").await, app.new_player("客").await);
    let watch = eventually(async || {
        assert_eq!(stranger.listed("/v1/imports", "total").await, json!([]));
        Some(coach.get("/v1/imports").await.ok()["items"][0].clone())
            .filter(|one| one["imported"].as_u64() > Some(0))
    });
    let ((collection, _), progress) =
        tokio::join!(coach.collect(game("多").repeat(6_000), "&duplicates=keep"), watch);
    assert_has!(progress, {"total": 6_000, "collection": collection, "failed": 0});
    assert_eq!(coach.listed("/v1/imports", "total").await, json!([]));
}

#[tokio::test]
async fn the_command_makes_a_public_collection_of_a_folder_in_the_order_of_its_numbers() {
    let database = Database::new().await;
    let book = database.folder.path().join("书");
    std::fs::create_dir_all(book.join("第2章")).unwrap();
    std::fs::write(book.join("第10章.pgn.gz"), gzip(&game("十"))).unwrap();
    std::fs::write(book.join("第2章/a.zip"), zip(&[("上/a.pgn", &game("二"))])).unwrap();
    let command = [
        "import",
        book.to_str().unwrap(),
        "--collection",
        "橘中秘",
        "--public",
        "--database",
        &database.name,
    ];
    assert_eq!(output(&command).await, "2 imported, 0 failed\n");
    assert_eq!(output(&command).await, "0 imported, 2 skipped as duplicates, 0 failed\n");

    let server = Process::start(&database);
    let pupil = server.new_player("学生").await;
    let collections = pupil.get("/v1/collections").await.ok()["items"].take();
    assert_has!(collections, [{"name": "橘中秘", "games": 2}, {"name": "第2章", "public": true}, {"name": "上", "games": 1}]);
    assert_eq!(
        pupil.titles(&format!("collection={}&sort=order", collections[0]["id"].as_str().unwrap())).await,
        json!(["二", "十"])
    );
}

#[tokio::test]
async fn a_command_that_was_killed_finishes_with_nothing_doubled() {
    for options in [&[][..], &["--collection", "集"]] {
        let database = Database::new().await;
        drop(Process::start(&database));
        let file = database.folder.path().join("games.pgn");
        std::fs::write(&file, Vec::from_iter((0..5_000).flat_map(|number| game(&number.to_string()))))
            .unwrap();
        let command = [&["import", file.to_str().unwrap(), "--database", &database.name], options].concat();
        let mut running = qiju(&command).stdout(Stdio::null()).spawn().unwrap();
        eventually(async || (database.count("games").await > 0).then_some(())).await;
        running.kill().unwrap();
        assert!(!running.wait().unwrap().success());

        assert_eq!(output(&command).await, "5000 imported, 0 failed\n");
        assert_eq!(database.count("games").await, 5_000);
        assert_eq!(database.count("runs WHERE to_number - from_number = 5000").await, options.len() / 2);
    }
}
