//! Who is who: keys, seats, and which player runs which creature. All of it is outside undo.

use super::draft::only_the_gm;
use super::{Draft, Table};
use crate::rules::common::id::ids;
use crate::rules::common::prelude::*;
use std::{fmt, str::FromStr};

ids!(KnockId);

/// Past this, a viewer's oldest device is signed out.
const MOST_KEYS_EACH: usize = 20;
const MOST_KNOCKS: usize = 10;

/// The hash of a secret that a device holds. The secret itself is never stored.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyHash(pub String);

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct JoinCode(String);

impl JoinCode {
    /// No letter or digit that could be read as another.
    pub const ALPHABET: &[u8] = b"ABCDEFGHJKMNPQRSTUVWXYZ23456789";
    pub const LENGTH: usize = 6;

    /// `pick` gives a number below the one it is given.
    pub fn random(mut pick: impl FnMut(usize) -> usize) -> JoinCode {
        JoinCode(
            (0..JoinCode::LENGTH).map(|_| char::from(JoinCode::ALPHABET[pick(JoinCode::ALPHABET.len())])).collect(),
        )
    }
}

impl FromStr for JoinCode {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<JoinCode, Refusal> {
        let code = text.to_uppercase().replace([' ', '-'], "");
        let well_formed = code.len() == JoinCode::LENGTH && code.bytes().all(|byte| byte.is_ascii_alphanumeric());
        require(well_formed, "A table's code is six letters and digits.").map(|()| JoinCode(code))
    }
}

impl fmt::Display for JoinCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Door {
    pub code: JoinCode,
    /// Kept in the clear, unlike the keys: the Invite dialog shows it, and it only watches.
    pub display: String,
    pub locked: bool,
    pub seats: Vec<(SeatId, Name)>,
    keys: Vec<(KeyHash, Viewer)>,
    /// Devices that say they are a returning player, until the GM answers.
    pub(super) knocks: Vec<(KnockId, KeyHash, SeatId)>,
}

/// What a key opens.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Access {
    As(Viewer),
    Knocking,
    Nothing,
}

impl Door {
    pub fn access(&self, key: &KeyHash) -> Access {
        match self.keys.iter().find(|(held, _)| held == key) {
            Some((_, viewer)) => Access::As(*viewer),
            None if self.knocks.iter().any(|(_, held, _)| held == key) => Access::Knocking,
            None => Access::Nothing,
        }
    }

    pub fn name_of(&self, viewer: Viewer) -> Option<&str> {
        match viewer {
            Viewer::Gm => Some("The GM"),
            Viewer::Display => Some("The display"),
            Viewer::Player(seat) => self.seats.iter().find(|(id, _)| *id == seat).map(|(_, name)| name.as_str()),
        }
    }

    /// For a new or a restored table. Any earlier key stops working.
    pub fn fit(&mut self, gm: KeyHash, code: JoinCode, display: String) {
        (self.keys, self.code, self.display) = (vec![(gm, Viewer::Gm)], code, display);
    }

    /// The seats remain, so their players can ask for them back.
    pub(super) fn without_secrets(&self) -> Door {
        Door { locked: self.locked, seats: self.seats.clone(), ..Door::default() }
    }

    pub fn has_room(&self, most_seats: usize) -> Result<(), Refusal> {
        require(!self.locked, "This table is locked. Ask the GM to unlock it.")?;
        at_most(self.seats.len() + 1, most_seats, "players at a table")
    }

    pub(super) fn knows(&self, viewer: Viewer) -> bool {
        self.name_of(viewer).is_some()
    }

    fn add_key(&mut self, viewer: Viewer, key: KeyHash) {
        self.keys.push((key, viewer));
        let mut surplus =
            self.keys.iter().filter(|(_, holder)| *holder == viewer).count().saturating_sub(MOST_KEYS_EACH);
        self.keys.retain(|(_, holder)| *holder != viewer || std::mem::replace(&mut surplus, 0) == 0);
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SeatAct {
    Claim(CreatureId),
    Release(CreatureId),
    RealDice(bool),
    // The rest are the GM's.
    Assign { creature: CreatureId, seat: SeatId },
    Remove(SeatId),
    Lock(bool),
    Answer { knock: KnockId, admit: bool },
}

impl Draft<'_> {
    pub fn add_key(&mut self, viewer: Viewer, key: KeyHash) {
        self.table.door.add_key(viewer, key);
    }

    /// Signs out every other device of `viewer`.
    pub fn replace_keys(&mut self, viewer: Viewer, key: KeyHash) {
        self.table.door.keys.retain(|(_, holder)| *holder != viewer);
        self.add_key(viewer, key);
    }

    pub fn set_code(&mut self, code: JoinCode) {
        self.table.door.code = code;
    }

    pub fn set_display(&mut self, secret: String) {
        self.table.door.display = secret;
    }

    /// A new name gets a seat. A name that has one must be let in by the GM, even at a locked table.
    pub fn join(&mut self, name: &Name, key: KeyHash) -> Result<Access, Refusal> {
        let (door, ids) = (&mut *self.table.door, &mut *self.table.ids);
        if let Some(&(seat, _)) = door.seats.iter().find(|(_, seated)| seated.is(name.as_str())) {
            door.knocks.push((ids.fresh(), key, seat));
            door.knocks.drain(..door.knocks.len().saturating_sub(MOST_KNOCKS));
            return Ok(Access::Knocking);
        }
        door.has_room(self.limits.seats)?;
        let seat = ids.fresh();
        door.seats.push((seat, name.clone()));
        door.add_key(Viewer::Player(seat), key);
        self.log(Record::new(format!("{name} takes a seat")));
        Ok(Access::As(Viewer::Player(seat)))
    }

    pub(super) fn change_seats(&mut self, sender: Viewer, act: &SeatAct) -> Result<(), Refusal> {
        if !matches!(act, SeatAct::Claim(_) | SeatAct::Release(_) | SeatAct::RealDice(_)) {
            only_the_gm(sender)?;
        }
        let Table { door, seating, game, .. } = &mut self.table;
        let playable = |who| require(game.is_playable(who) == Some(true), "That character is no longer there.");
        match *act {
            SeatAct::Claim(who) => {
                let Viewer::Player(seat) = sender else { return Err(Refusal::new("The GM already runs everyone.")) };
                playable(who)?;
                let runner = Viewer::Player(*seating.runners.entry(who).or_insert(seat));
                require(
                    runner == sender,
                    format!("{} already plays that character.", door.name_of(runner).unwrap_or("Someone")),
                )?;
            }
            SeatAct::Release(who) => {
                require(seating.runs(sender, Some(who)), "That character isn't yours.")?;
                seating.runners.remove(&who);
            }
            SeatAct::RealDice(true) => drop(seating.real_dice.insert(sender)),
            SeatAct::RealDice(false) => drop(seating.real_dice.remove(&sender)),
            SeatAct::Assign { creature, seat } => {
                playable(creature)?;
                require(door.knows(Viewer::Player(seat)), "That seat is no longer there.")?;
                seating.runners.insert(creature, seat);
            }
            SeatAct::Remove(seat) => {
                let player = Viewer::Player(seat);
                let record =
                    Record::new(format!("{} leaves the table", door.name_of(player).ok_or(Refusal::gone("seat"))?));
                door.seats.retain(|(id, _)| *id != seat);
                door.keys.retain(|(_, holder)| *holder != player);
                door.knocks.retain(|(.., wanted)| *wanted != seat);
                seating.runners.retain(|_, runner| *runner != seat);
                seating.real_dice.remove(&player);
                self.log(record);
            }
            SeatAct::Lock(locked) => door.locked = locked,
            SeatAct::Answer { knock, admit } => {
                let waiting = door.knocks.iter().position(|(id, ..)| *id == knock).ok_or(Refusal::gone("request"))?;
                let (_, key, seat) = door.knocks.remove(waiting);
                if admit {
                    door.add_key(Viewer::Player(seat), key);
                }
            }
        }
        Ok(())
    }

    /// A creature that has gone over to the foes is the GM's again.
    pub(super) fn release_foes(&mut self) {
        let Table { seating, game, .. } = &mut self.table;
        if seating.runners.keys().any(|who| game.is_playable(*who) == Some(false)) {
            seating.runners.retain(|who, _| game.is_playable(*who) != Some(false));
        }
    }
}
