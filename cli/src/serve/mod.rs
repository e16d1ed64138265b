//! `koine serve`: a player in the browser. Games run here, and the page only shows them.

mod host;
mod http;
mod routes;
mod watch;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use koine_core::{Message, Setup};
use koine_dialects::Search;
use koine_web::Site;

use crate::args::StoryArgs;
use crate::failure::{Failure, Outcome};
use crate::load::load_any;
use crate::saves::Saves;
use crate::{play, report};
use host::Server;
use watch::Watch;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryArgs,
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8000)]
    port: u16,
    /// Keep saved games in this folder
    #[arg(long, value_name = "DIR")]
    saves: Option<PathBuf>,
    /// Make the dice repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(args: &Args) -> Outcome {
    let loaded = load_any(&args.story, Search::Any, false)?;
    loaded.mention_warnings();
    play::start(&loaded, Setup::new(args.seed.unwrap_or_default()))?;
    let (title, saves) = (loaded.title(), Saves::new(&loaded, args.saves.as_deref()));
    let locale = loaded.engine().locale();
    let watch = Watch::new(args.story.clone(), loaded);
    let site = Mutex::new(Site::new(Server { watch, saves, seed: args.seed }));
    let listener = listen(args.port)?;
    let address = format!("http://{}/", listener.local_addr()?);
    report::print(&(locale.text(Message::Serving { title, address }) + "\n"))?;
    http::serve(&listener, &|request| {
        routes::answer(request, || site.lock().unwrap_or_else(PoisonError::into_inner))
    });
    Ok(())
}

fn listen(port: u16) -> Outcome<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        Failure::Message(match error.kind() {
            ErrorKind::AddrInUse => {
                format!("port {port} is in use; choose another with --port, or any with --port 0")
            }
            _ => format!("cannot listen on port {port}: {error}"),
        })
    })
}
