//! A coach's collection at two sizes, side by side. They take turns, so that both meet the same noise.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::ensure;
use tempfile::TempDir;

use super::client::{Client, text};
use super::masters::Master;
use super::server::{DATABASE, megabytes, new_folder};
use super::{Latencies, Server, comparison};

const FEW_GAMES: usize = 20_000;
const GAMES_PER_FILE: usize = 10_000;
const ROUNDS: usize = 300;

const QUESTIONS: [&str; 8] = [
    "explorer, the start",
    "explorer, ply 6",
    "explorer, ply 30",
    "explorer of one player",
    "search, the start",
    "search, ply 6",
    "search, ply 30",
    "search by player",
];

/// In that order, about a game that both collections have.
fn paths(game: &Master, collection: &str) -> Vec<String> {
    let encoded = |text: &str| String::from_iter(form_urlencoded::byte_serialize(text.as_bytes()));
    let after = |ply: usize| format!("fen={}", encoded(&game.fens[ply.min(game.fens.len()) - 1]));
    let filters = ["fen=startpos".to_owned(), after(6), after(30), format!("player={}", encoded(&game.red))];
    let routes = ["/v1/explorer?", "/v1/games?count=true&"].into_iter();
    routes
        .flat_map(|route| {
            filters.iter().map(move |filter| format!("{route}collection={collection}&{filter}"))
        })
        .collect()
}

struct Imported {
    /// With the database.
    folder: TempDir,
    time: Duration,
    peak_megabytes: Option<u64>,
}

fn import(program: &Path, files: &[PathBuf], flags: &[&str], parent: &Path) -> anyhow::Result<Imported> {
    let (folder, mut command) = (new_folder(parent)?, Command::new(program));
    command
        .env_clear()
        .arg("import")
        .args(files)
        .args(flags)
        .arg("--database")
        .arg(folder.path().join(DATABASE));
    let (began, mut process, mut peak_megabytes) =
        (Instant::now(), command.stdout(Stdio::null()).spawn()?, None);
    loop {
        peak_megabytes = peak_megabytes.max(megabytes(&process, "VmHWM:"));
        if let Some(status) = process.try_wait()? {
            ensure!(status.success(), "{} did not import every game", program.display());
            return Ok(Imported { folder, time: began.elapsed(), peak_megabytes });
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn write_files(folder: &Path, games: usize) -> std::io::Result<Vec<PathBuf>> {
    let write = |first: usize| {
        let (path, numbers) = (folder.join(format!("{first}.pgn")), first..games.min(first + GAMES_PER_FILE));
        std::fs::write(&path, String::from_iter(numbers.map(|number| Master::numbered(number, false).pgn)))
            .map(|()| path)
    };
    (0..games).step_by(GAMES_PER_FILE).map(write).collect()
}

pub async fn measure(folder: &Path, games: usize, peer: Option<&Path>) -> anyhow::Result<String> {
    ensure!(games >= FEW_GAMES, "it takes at least {FEW_GAMES} games");
    eprintln!("Making and storing {games} games, which can take minutes.");
    let (made, program, flags) = (new_folder(folder)?, std::env::current_exe()?, ["--collection", "All"]);
    let files = write_files(made.path(), games)?;
    let few = import(&program, &files[..FEW_GAMES / GAMES_PER_FILE], &flags, folder)?;
    let many = import(&program, &files, &flags, folder)?;

    let mut report = format!("import: {:.0} games a second", games as f64 / many.time.as_secs_f64());
    if let Some(peer) = peer {
        let ratio = import(peer, &files, &[], folder)?.time.div_duration_f64(many.time);
        report += &format!(", {ratio:.2} of the peer's rate");
    }
    report.extend(many.peak_megabytes.map(|peak| format!(", in {peak} MB")));
    report += &format!(
        "\nstored: {} bytes a game",
        many.folder.path().join(DATABASE).metadata()?.len() / games as u64
    );

    let servers = [Server::start_in(few.folder)?, Server::start_in(many.folder)?];
    let mut clients =
        [Client::connect(servers[0].address).await?, Client::connect(servers[1].address).await?];
    let mut collections = Vec::new();
    for client in &mut clients {
        collections.push(text(&client.json("GET", "/v1/collections", "").await?["items"][0]["id"])?);
    }
    let mut times: [[Latencies; 2]; QUESTIONS.len()] = Default::default();
    for game in (0..ROUNDS).map(|round| Master::numbered(round * (FEW_GAMES / ROUNDS), true)) {
        for (size, client) in clients.iter_mut().enumerate() {
            for (path, row) in paths(&game, &collections[size]).iter().zip(&mut times) {
                row[size].0.push(client.time("GET", path).await?);
            }
        }
    }
    report += &format!("\nmedian milliseconds with {FEW_GAMES} and with {games} games, and their ratio");
    Ok(QUESTIONS
        .into_iter()
        .zip(times)
        .fold(report, |report, (name, times)| report + &comparison(name, times)))
}
