//! Real processes are killed while people play. `scripts/crash` does it many more times.

use crate::club::*;
use crate::process::{Running, emberclock};
use nix::sys::signal::{SIGKILL, SIGTERM, kill};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use std::cell::{Cell, RefCell};
use std::{path::Path, time::Duration};
use tempfile::TempDir;
use tokio::time::sleep;

const HANDS: usize = 4;

fn times(variable: &str) -> usize {
    std::env::var(variable).map_or(3, |times| times.parse().unwrap())
}

fn start(folder: &Path, url: &str) -> Running {
    Running::start(emberclock(folder).args(["--max-commands", "1000000"]).arg("--database-url").arg(url))
}

/// Several hands that talk, hurt and heal without pause, and send each command again until it is acknowledged.
struct Load {
    gm: Person,
    /// Each attempt goes to the next of these.
    servers: RefCell<Vec<String>>,
    acknowledged: Cell<usize>,
    unanswered: Cell<usize>,
    over: Cell<bool>,
}

impl Load {
    async fn on(servers: &[&Running]) -> Load {
        let (acknowledged, unanswered, over) = Default::default();
        let addresses = RefCell::new(servers.iter().map(|server| server.1.clone()).collect());
        Load { gm: Person::gm(&servers[0].1).await, servers: addresses, acknowledged, unanswered, over }
    }

    fn gm(&self) -> Person {
        self.servers.borrow_mut().rotate_left(1);
        self.gm.on(&self.servers.borrow()[0])
    }

    fn moved(&self, old: &Running, new: &Running) {
        self.servers.borrow_mut().iter_mut().filter(|it| **it == old.1).for_each(|it| *it = new.1.clone());
    }

    async fn insist(&self, order: Order) {
        let id = Uuid::new_v4();
        eventually(async || match self.gm().post(id, None, order.clone()).await {
            Some(receipt) => receipt == Receipt::Done || panic!("{receipt:?}"),
            None => self.unanswered.replace(self.unanswered.get() + 1) == usize::MAX,
        })
        .await;
        self.acknowledged.set(self.acknowledged.get() + 1);
    }

    /// Returns at some moment after play has picked up again.
    async fn in_full_swing(&self, random: &mut StdRng) {
        let before = self.acknowledged.get();
        eventually(async || self.acknowledged.get() > before + HANDS).await;
        sleep(Duration::from_millis(random.random_range(0..100))).await;
    }

    /// Plays while `trouble` runs, and then holds the table against what was acknowledged.
    async fn through(&self, trouble: impl AsyncFnOnce(&mut StdRng)) {
        let (hesper, rounds) = (self.gm.hesper().await.id, Cell::new(0));
        self.gm.act(damage(hesper, 9)).await;
        let hand = async || {
            while !self.over.get() {
                self.insist(say(&format!("Round {}.", rounds.replace(rounds.get() + 1))).into()).await;
                self.insist(damage(hesper, 1).into()).await;
                self.insist(Command::Heal { who: vec![hesper], amount: Expr::flat(1), magic: true }.into()).await;
            }
        };
        let trouble = async {
            let mut random = StdRng::seed_from_u64(1);
            trouble(&mut random).await;
            self.in_full_swing(&mut random).await;
            self.over.set(true);
        };
        futures::join!(trouble, futures::future::join_all([(); HANDS].map(|()| hand())));

        let export = self.gm().export().await["log"].to_string();
        let mut said: Vec<usize> = export.split("Round ").filter_map(|it| it.split_once('.')?.0.parse().ok()).collect();
        said.sort();
        assert_eq!(said, Vec::from_iter(0..rounds.get()));
        assert_eq!([export.matches("\"1 damage\"").count(), export.matches("\"+1 HP\"").count()], [rounds.get(); 2]);
        assert_eq!(self.gm().hesper().await.hp, 10);
        assert!(self.unanswered.get() > 0, "nothing was cut off");
        println!(
            "{} commands, each applied once; {} attempts went unanswered.",
            self.acknowledged.get(),
            self.unanswered.get()
        );
    }
}

#[tokio::test]
async fn nothing_is_lost_when_the_server_is_killed() {
    let folder = TempDir::new().unwrap();
    let mut server = start(folder.path(), "");
    let load = Load::on(&[&server]).await;
    load.through(async |random| {
        for _ in 0..times("SERVER_KILLS") {
            load.in_full_swing(random).await;
            server.end(SIGKILL);
            let again = start(folder.path(), "");
            load.moved(&server, &again);
            server = again;
        }
    })
    .await;
}

#[tokio::test]
async fn nothing_is_lost_when_postgres_is_killed() {
    let folder = TempDir::new().unwrap();
    let server = start(folder.path(), "");
    let load = Load::on(&[&server]).await;
    let postmaster = || {
        let file = std::fs::read_to_string(folder.path().join("postgres/data/postmaster.pid")).ok()?;
        file.lines().nth(7).filter(|status| status.starts_with("ready"))?;
        file.lines().next()?.parse::<i32>().ok()
    };
    load.through(async |random| {
        for _ in 0..times("POSTGRES_KILLS") {
            load.in_full_swing(random).await;
            let killed = postmaster().unwrap();
            kill(nix::unistd::Pid::from_raw(killed), SIGKILL).unwrap();
            eventually(async || postmaster().is_some_and(|pid| pid != killed)).await;
        }
    })
    .await;
}

#[tokio::test]
async fn sigterm_drains_and_exits_cleanly() {
    let folder = TempDir::new().unwrap();
    let mut server = start(folder.path(), "");
    let (load, _socket) = (Load::on(&[&server]).await, Person::gm(&server.1).await.watch().await);
    load.through(async |random| {
        load.in_full_swing(random).await;
        assert!(server.end(SIGTERM).success() && !folder.path().join("postgres/data/postmaster.pid").exists());
        eventually(async || load.unanswered.get() > 0).await;
        let again = start(folder.path(), "");
        load.moved(&server, &again);
        server = again;
    })
    .await;
}

#[tokio::test]
async fn two_processes_share_a_table_and_either_can_be_killed() {
    Club::host(async |club| {
        let mut servers = [(); 2].map(|()| start(club.folder.path(), &club.url()));
        let load = Load::on(&[&servers[0], &servers[1]]).await;
        let pia = load.gm.invite("Pia").await;
        load.through(async |random| {
            for turn in [0, 1] {
                let mut socket = pia.on(&servers[1 - turn].1).watch().await;
                load.gm.on(&servers[turn].1).act(say("From the other server")).await;
                socket.hear("From the other server").await;
                load.in_full_swing(random).await;
                servers[turn].end(SIGKILL);
                load.in_full_swing(random).await;
                load.insist(say("From the survivor").into()).await;
                socket.hear("From the survivor").await;
                let again = start(club.folder.path(), &club.url());
                load.moved(&servers[turn], &again);
                servers[turn] = again;
            }
        })
        .await;
    })
    .await;
}

struct SmallDisk(TempDir);

impl Drop for SmallDisk {
    fn drop(&mut self) {
        _ = std::process::Command::new("umount").arg(self.0.path()).status();
    }
}

#[tokio::test]
#[ignore = "it mounts a small disk, which takes root: scripts/crash runs it"]
async fn nothing_is_lost_when_the_disk_fills() {
    let disk = SmallDisk(TempDir::new().unwrap());
    let mut mount = std::process::Command::new("mount");
    crate::process::success(mount.args(["-t", "tmpfs", "-o", "size=150m", "tmpfs"]).arg(disk.0.path()));
    let (server, ballast) = (start(disk.0.path(), ""), disk.0.path().join("ballast"));
    let load = Load::on(&[&server]).await;
    load.through(async |random| {
        load.in_full_swing(random).await;
        std::fs::write(&ballast, vec![1; 150 << 20]).unwrap_err();
        let told = async || {
            let envelope = json!({ "id": Uuid::new_v4(), "command": say("Is there room?") });
            load.gm().call("act", json!({ "envelope": envelope })).await.text().await.unwrap().contains("disk is full")
        };
        eventually(told).await;
        sleep(Duration::from_secs(5)).await;
        std::fs::remove_file(ballast).unwrap();
    })
    .await;
}
