//! Holds the source to the table of imports in `docs/architecture.md`.

use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// The names in backticks.
fn names(cell: &str) -> Vec<&str> {
    cell.split('`').skip(1).step_by(2).collect()
}

/// Each module with the ones that it may import.
fn table() -> Vec<(&'static str, Vec<&'static str>)> {
    let page = include_str!("../docs/architecture.md");
    let rows = page
        .lines()
        .skip_while(|line| !line.contains("| May import |"))
        .skip(2)
        .take_while(|line| line.starts_with('|'));
    rows.map(|row| row.split('|').collect::<Vec<_>>())
        .map(|cells| (names(cells[1])[0], names(cells[3])))
        .collect()
}

#[test]
fn modules_import_only_what_the_architecture_allows() {
    let (root, table) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), table());
    for path in sources(&root).into_iter().filter(|path| path.parent() != Some(&root)) {
        let relative = path.strip_prefix(&root).unwrap();
        let module = relative.iter().next().unwrap().to_str().unwrap();
        let (_, allowed) =
            table.iter().find(|(name, _)| *name == module).expect("every module is in the table");
        let text = std::fs::read_to_string(&path).unwrap();

        for rest in text.split("crate::").skip(1) {
            let imported = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            assert!(
                imported == module || allowed.contains(&imported),
                "{relative:?} imports `crate::{imported}`"
            );
        }
        let depth = relative.iter().count() - usize::from(path.ends_with("mod.rs"));
        assert!(!text.contains(&"super::".repeat(depth)), "{relative:?} leaves its module through `super`");
        for (library, users) in [
            ("sqlx", &["store"][..]),
            ("actix_web", &["http"]),
            ("tokio", &["store", "service", "http", "cli"]),
        ] {
            assert!(
                users.contains(&module) || !text.contains(&format!("{library}::")),
                "{relative:?} uses {library}"
            );
        }
    }
}
