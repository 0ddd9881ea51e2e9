//! The real binary, as a process.

use crate::club::*;
use nix::sys::signal::{SIGKILL, SIGTERM, Signal, kill};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, ExitStatus, Stdio};
use tempfile::TempDir;

fn emberclock(folder: &Path) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_emberclock"));
    command.args(["--bind", "127.0.0.1:0", "--data-dir"]).arg(folder).env_remove("DATABASE_URL");
    command
}

fn failure(command: &mut std::process::Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

struct Running(Child, String);

impl Running {
    fn start(command: &mut std::process::Command) -> Running {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let address = lines.find_map(|line| Some(line.split_once("On this computer: http://")?.1.to_string()));
        Running(child, address.unwrap())
    }

    fn end(&mut self, signal: Signal) -> ExitStatus {
        if self.0.try_wait().unwrap().is_none() {
            kill(nix::unistd::Pid::from_raw(self.0.id() as i32), signal).unwrap();
        }
        self.0.wait().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.end(SIGTERM);
    }
}

#[tokio::test]
async fn the_private_postgres_is_guarded_recovered_and_stopped() {
    let temporary = TempDir::new().unwrap();
    let folder = temporary.path().join("my tables");
    let mut first = Running::start(&mut emberclock(&folder));
    let gm = Person::gm(&first.1).await;
    gm.act(damage(gm.hesper().await.id, 3)).await;
    assert!(failure(&mut emberclock(&folder)).contains("another Emberclock is already using"));

    first.end(SIGKILL);
    let mut second = Running::start(&mut emberclock(&folder));
    assert_eq!(gm.on(&second.1).hesper().await.hp, 16);
    assert!(second.end(SIGTERM).success());
    assert!(!folder.join("postgres/data/postmaster.pid").exists());
}

#[tokio::test]
async fn the_private_postgres_is_durable_and_has_no_port() {
    Club::host(async |club| {
        let mut database =
            <sqlx::PgConnection as sqlx::Connection>::connect_with(&club.postgres.options()).await.unwrap();
        let query = sqlx::query_as("SELECT current_setting('fsync'), current_setting('listen_addresses')");
        let settings: (String, String) = query.fetch_one(&mut database).await.unwrap();
        assert_eq!(settings, ("on".into(), String::new()));
    })
    .await;
}

#[tokio::test]
async fn database_url_takes_the_place_of_the_private_postgres() {
    Club::host(async |club| {
        let (unused, socket) = (club.folder.path().join("unused"), club.folder.path().join("postgres"));
        let url = |socket: &Path| format!("postgres:///postgres?user=emberclock&host={}", socket.display());
        assert!(failure(emberclock(&unused).env("DATABASE_URL", url(&unused))).contains("can't connect to Postgres"));
        let running = Running::start(emberclock(&unused).env("DATABASE_URL", url(&socket)));
        let gm = Person::gm(&running.1).await.on(club.server().await.address);
        assert!(gm.hesper().await.name == "Hesper" && !unused.exists());
    })
    .await;
}
