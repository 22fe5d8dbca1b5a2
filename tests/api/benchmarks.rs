//! The benchmarks that can be made tiny run to their end. Nothing here is timed.

use std::process::Command;

#[test]
fn the_benchmarks_run() {
    let folder = tempfile::tempdir().unwrap();
    for (scenario, last_words) in [
        ("moves --clients 2 --seconds 1", "server: memory"),
        ("streams --count 20", "server: memory"),
        ("players --count 3", "3 players, each with a stream open"),
        ("tournament --entrants 20", "round 9"),
    ] {
        let mut bench = Command::new(env!("CARGO_BIN_EXE_qiju"));
        let output = bench.arg("bench").args(scenario.split(' ')).current_dir(&folder).output().unwrap();
        let (report, errors) =
            (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        assert!(output.status.success() && report.contains(last_words), "{scenario}: {report}{errors}");
    }
}
