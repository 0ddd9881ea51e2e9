//! A table in memory, and the sockets that watch it.

use super::Pass;
use app::rules::common::{log::Viewer, time::Moment};
use app::table::{Change, Dispatch, Screens, Snapshot, Table, Update};
use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;
use tokio::sync::mpsc;

/// A reader this far behind is dropped, and gets a snapshot when it comes back.
const BACKLOG: usize = 256;

/// A socket's messages, as JSON. It ends when the server drops the socket.
pub type Feed = mpsc::Receiver<String>;

pub struct Socket {
    pub viewer: Viewer,
    pub pass: Pass,
    sender: mpsc::Sender<String>,
    version: u64,
}

impl Socket {
    pub fn open(viewer: Viewer, pass: Pass) -> (Socket, Feed) {
        let (sender, feed) = mpsc::channel(BACKLOG);
        (Socket { viewer, pass, sender, version: 0 }, feed)
    }

    /// False if the socket should be dropped.
    fn send(&self, dispatch: &Dispatch) -> bool {
        serde_json::to_string(dispatch).is_ok_and(|text| self.sender.try_send(text).is_ok())
    }

    pub fn restart(&mut self, snapshot: Snapshot) -> bool {
        self.version = 0;
        self.send(&Dispatch::Snapshot(snapshot))
    }
}

pub struct Live {
    pub version: i64,
    pub last_seen: Moment,
    pub screens: Screens,
    pub sockets: Vec<Socket>,
    pub elsewhere: BTreeSet<Viewer>,
    pub visited: Instant,
}

impl Live {
    pub fn table(&self) -> &Table {
        self.screens.table()
    }

    pub fn watching(&self) -> BTreeSet<Viewer> {
        self.sockets.iter().map(|socket| socket.viewer).collect()
    }

    /// Call it only once the change is durable.
    pub fn show(&mut self, change: Change) {
        self.version += 1;
        let dismissed = self.dismiss_strangers(&change.table);
        let updates = self.screens.show(change, &self.watching());
        self.tell(&updates);
        if dismissed {
            self.show_presence();
        }
    }

    pub fn dismiss_strangers(&mut self, table: &Table) -> bool {
        let strangers = self.sockets.extract_if(.., |socket| socket.pass.viewer(&table.door).is_err());
        strangers.inspect(|stranger| _ = stranger.send(&Dispatch::Dismissed)).count() > 0
    }

    pub fn dismiss_everyone(self) {
        self.sockets.iter().for_each(|socket| _ = socket.send(&Dispatch::Dismissed));
    }

    pub fn show_presence(&mut self) {
        self.sockets.retain(|socket| !socket.sender.is_closed());
        let watching = self.watching();
        let present = &watching | &self.elsewhere;
        if present != *self.screens.present() {
            let updates = self.screens.show_presence(present, &watching);
            self.tell(&updates);
        }
    }

    fn tell(&mut self, updates: &BTreeMap<Viewer, Update>) {
        self.sockets.retain_mut(|socket| {
            updates.get(&socket.viewer).is_none_or(|update| {
                socket.version += 1;
                socket.send(&Dispatch::Update(socket.version, update.clone()))
            })
        });
    }

    pub fn beat(&mut self, now: Moment) {
        self.sockets.retain(|socket| socket.send(&Dispatch::Beat { version: socket.version, now }));
    }
}
