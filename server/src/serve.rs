//! Starting and stopping.

use crate::{Hall, Options, Sources, address, http, postgres::Postgres, store::Store};
use anyhow::{Context, Result};
use axum::serve::ListenerExt;
use sqlx::postgres::PgConnectOptions;
use std::{io::Write, net::SocketAddr, process::ExitCode, sync::Arc, time::Duration};
use tokio::{net::TcpListener, signal::unix::SignalKind, signal::unix::signal, task::JoinHandle};

const PATIENCE: Duration = Duration::from_secs(5);

pub struct Server {
    pub address: SocketAddr,
    pub hall: Arc<Hall>,
    serving: JoinHandle<()>,
}

impl Server {
    pub async fn start(listener: TcpListener, database: PgConnectOptions, sources: Sources) -> Result<Server> {
        let address = listener.local_addr()?;
        let hall = Hall::open(Store::open(database).await?, sources);
        let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
        let serve = axum::serve(listener, http::router(hall.clone(), address));
        let serve = serve.with_graceful_shutdown(hall.closing.clone().cancelled_owned());
        Ok(Server { address, hall, serving: tokio::spawn(async { _ = serve.await }) })
    }

    /// Lets requests under way finish first.
    pub async fn stop(self) {
        self.hall.closing.cancel();
        _ = tokio::time::timeout(PATIENCE, self.serving).await;
        _ = tokio::time::timeout(PATIENCE, self.hall.close()).await;
    }
}

/// Serves until a signal says to stop. `ready` is called once requests are being answered.
pub async fn run(options: Options, sources: Sources, ready: impl FnOnce(&Server)) -> Result<()> {
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_max_level(tracing::Level::WARN).init();
    let kinds = [SignalKind::interrupt(), SignalKind::terminate(), SignalKind::hangup()];
    let [interrupt, terminate, hangup] = kinds.map(signal);
    let (mut interrupt, mut terminate, mut hangup) = (interrupt?, terminate?, hangup?);

    let (private, database) = match options.database_url.filter(|url| !url.is_empty()) {
        Some(url) => (None, url.parse().context("DATABASE_URL is not a Postgres address")?),
        None => {
            let folder = options.data_dir.or_else(|| Some(dirs::data_dir()?.join("emberclock")));
            let postgres =
                Postgres::start(&folder.context("there is no data folder: name one with --data-dir")?).await?;
            let database = postgres.options();
            (Some(postgres), database)
        }
    };
    let served = async {
        let listener = TcpListener::bind(options.bind).await;
        let listener =
            listener.with_context(|| format!("can't listen on {} (--bind picks another address)", options.bind))?;
        let server = Server::start(listener, database, sources).await?;
        // A closed pipe is no reason to stop the game.
        _ = writeln!(std::io::stdout(), "{}", address::banner(server.address));
        ready(&server);
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {}, _ = hangup.recv() => {} }
        server.stop().await;
        Ok(())
    }
    .await;
    if let Some(postgres) = private {
        postgres.stop().await;
    }
    served
}

pub fn exit_code(outcome: Result<()>) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("emberclock: {error:#}");
            ExitCode::FAILURE
        }
    }
}
