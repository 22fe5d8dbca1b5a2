//! Engines on the command line: ours under the name that Gomocup's managers need, and `--engine`.

use std::ffi::OsString;
use std::path::Path;

use clap::Args;

use crate::rules::Variant;
use crate::service::OutsideEngine;

/// The program's arguments. A Gomocup manager gives none, and runs only programs named `pbrain-…`, so under such
/// a name the default command is to play.
pub fn command_line() -> Vec<OsString> {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if let [program] = &arguments[..]
        && let Some(name) = Path::new(program).file_name()
        && name.to_string_lossy().to_ascii_lowercase().starts_with("pbrain-")
    {
        arguments.extend(["engine", "gomoku"].map(OsString::from));
    }
    arguments
}

#[derive(Args)]
pub struct OutsideEngines {
    /// A UCI or UCCI engine for level 10 and analysis, with its options, such as
    /// xiangqi=/opt/pikafish/pikafish,EvalFile=/opt/pikafish/pikafish.nnue,Threads=2
    #[arg(long, env = "QIJU_ENGINE", value_name = "VARIANT=PATH[,OPTION=VALUE...]", value_parser = read_list)]
    engine: Vec<List>,
}

impl OutsideEngines {
    pub fn all(&self) -> Vec<OutsideEngine> {
        self.engine.iter().flat_map(|List(engines)| engines.clone()).collect()
    }
}

/// One value of the flag, which may name several engines.
#[derive(Clone, Debug)]
struct List(Vec<OutsideEngine>);

/// An item that names a variant begins an engine, and any other is an option of the engine before it.
fn read_list(text: &str) -> Result<List, String> {
    const FORM: &str = "write it like xiangqi=/usr/local/bin/pikafish,Threads=2";
    let mut engines: Vec<OutsideEngine> = Vec::new();
    for item in text.split(',') {
        let (name, value) = item.split_once('=').ok_or(FORM)?;
        match (name.parse(), engines.last_mut()) {
            (Ok(variant @ (Variant::Xiangqi | Variant::Chess | Variant::Chess960)), _) => {
                let program = std::path::absolute(value).ok().filter(|path| path.is_file());
                let program = program.ok_or_else(|| format!("there is no file {value}"))?;
                engines.push(OutsideEngine { variant, program, options: Vec::new() });
            }
            (Ok(_), _) | (_, None) => {
                return Err("an outside engine can play xiangqi, chess or chess960".into());
            }
            // A line break would reach the engine as another command.
            _ if name.trim().is_empty() || item.contains(char::is_control) => return Err(FORM.into()),
            (Err(_), Some(engine)) => engine.options.push((name.trim().to_owned(), value.to_owned())),
        }
    }
    Ok(List(engines))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_belong_to_the_engine_before_them() {
        let text =
            "xiangqi=Cargo.toml,Hash=64,Skill Level=3,chess=Cargo.lock,chess960=Cargo.lock,EvalFile=a=b";
        let List(engines) = read_list(text).unwrap();
        let options = |engine: &OutsideEngine| {
            (engine.variant, engine.options.iter().map(|(name, value)| format!("{name}:{value};")).collect())
        };
        assert_eq!(
            engines.iter().map(options).collect::<Vec<(_, String)>>(),
            [
                (Variant::Xiangqi, "Hash:64;Skill Level:3;".into()),
                (Variant::Chess, String::new()),
                (Variant::Chess960, "EvalFile:a=b;".into())
            ]
        );
    }

    #[test]
    fn what_is_neither_an_engine_nor_an_option_is_refused() {
        for text in [
            "",
            "Hash=64",
            "gomoku=Cargo.toml",
            "chess=missing",
            "chess=Cargo.toml,Hash",
            "chess=Cargo.toml,=1",
            "chess=Cargo.toml,renju=Cargo.toml",
            "chess=Cargo.toml,Hash=1\nquit",
        ] {
            assert!(read_list(text).is_err(), "{text}");
        }
    }
}
