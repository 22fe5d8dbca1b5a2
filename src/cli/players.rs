//! `qiju players`. It works beside a running server, which hears of each change within a second.

use anyhow::{Context, anyhow, ensure};
use clap::{ArgGroup, Args, Subcommand};

use super::database::{Database, cannot_open};
use super::{explain, print};
use crate::service::{Accounts, Caller, Cursor, Location, PageRequest, Player, Renaming, Services, Username};
use crate::text::PlayerName;

#[derive(Args)]
// So that the database can be named after the action too.
#[command(mut_args = |flag: clap::Arg| flag.global(true))]
pub struct Flags {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    database: Database,
}

#[derive(Args)]
struct Who {
    /// An id or a username
    player: String,
}

#[derive(Subcommand)]
enum Action {
    /// Print each player's id, username, name, kind and first day, newest first and separated by tabs
    List {
        /// Part of a name or a username
        text: Option<String>,
    },
    /// Refuse all of a player's requests, and end their streams and seeks
    Ban(Who),
    /// Lift a ban
    Unban(Who),
    /// Change the name that is shown, the username, or both
    #[command(group(ArgGroup::new("new").args(["name", "username"]).required(true).multiple(true)))]
    Rename {
        #[command(flatten)]
        who: Who,
        /// The name to show
        name: Option<String>,
        /// The name to sign in with
        #[arg(long)]
        username: Option<String>,
    },
    /// Print a new password, and end the player's sessions and recovery code
    ResetPassword(Who),
    /// Delete an account for good. Its online games are resigned, and the opponents keep them
    Delete(Who),
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(Flags { action, database }: Flags) -> anyhow::Result<()> {
    let location = database.locate()?;
    ensure!(!matches!(&location, Location::File(path) if !path.exists()), "there is no database {location}");
    let services = Services::open(&location).await.with_context(|| cannot_open(&location))?;
    let result = act(&services.accounts, action).await;
    services.close().await;
    result
}

async fn act(accounts: &Accounts, action: Action) -> anyhow::Result<()> {
    let find = async |who: Who| accounts.find(&who.player).await.map(|player| player.id).map_err(explain);
    match action {
        Action::List { text } => return list(accounts, text).await,
        Action::Ban(who) => accounts.set_banned(find(who).await?, true).await,
        Action::Unban(who) => accounts.set_banned(find(who).await?, false).await,
        Action::Rename { who, name, username } => {
            let unfit = || anyhow!("a name has 1 to {} characters", PlayerName::LONGEST);
            let name = name
                .map(|name| PlayerName::new(name).filter(|name| !name.trim().is_empty()).ok_or_else(unfit));
            let username =
                username.map(|text| Username::new(&text).map_err(|refusal| explain(refusal.into())));
            accounts
                .rename(
                    find(who).await?,
                    Renaming { name: name.transpose()?, username: username.transpose()? },
                )
                .await
        }
        Action::ResetPassword(who) => {
            return print(&format!(
                "{}\n",
                accounts.reset_password(find(who).await?).await.map_err(explain)?.reveal()
            ));
        }
        Action::Delete(who) => {
            accounts.delete(&Caller::vouched_for(find(who).await?).try_into().map_err(explain)?).await
        }
    }
    .map_err(explain)
}

async fn list(accounts: &Accounts, text: Option<String>) -> anyhow::Result<()> {
    let mut next = Some(Cursor::default());
    while let Some(after) = next {
        let page = accounts
            .all_players(text.clone(), &PageRequest { after, limit: u16::MAX })
            .await
            .map_err(explain)?;
        print(&String::from_iter(page.items.iter().map(line)))?;
        page.damaged.iter().for_each(|id| eprintln!("qiju: the player {id} is damaged"));
        next = page.next;
    }
    Ok(())
}

fn line(player: &Player) -> String {
    // A name must not be able to send commands to the operator's terminal.
    let shown = |text: &Option<String>| text.as_deref().unwrap_or("-").replace(char::is_control, " ");
    let kinds = [
        (player.id.is_local(), "owner"),
        (!player.id.is_local() && !player.has_login(), "guest"),
        (player.username.is_some(), "password"),
        (player.subject.is_some(), "jwt"),
        (player.is_bot, "bot"),
        (player.is_banned, "banned"),
    ];
    let kinds = Vec::from_iter(kinds.into_iter().filter_map(|(is, word)| is.then_some(word))).join(",");
    let (username, name, since) =
        (shown(&player.username), shown(&player.name), player.created_at.to_string());
    format!("{}\t{username}\t{name}\t{kinds}\t{since:.10}\n", player.id)
}
