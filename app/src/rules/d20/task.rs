//! The skills that the source details, as short forms: the circumstances to pick from, and the DC that they make.

use super::ability::Points;
use super::prelude::*;

named!(Task, "a task" {
    Appraise = "Appraise", Balance = "Balance", FastMove = "Balance: fast move", Bluff = "Bluff", Climb = "Climb",
    Disguise = "Disguise", Escape = "Escape Artist", EscapeRopes = "Escape Artist: ropes", Stabilise = "Heal: stabilise",
    Intimidate = "Intimidate", LongJump = "Long jump", HighJump = "High jump", HopUp = "Hop up", JumpUp = "Jump up from prone",
    FenceJump = "Fence jump", JumpDown = "Jump down", Knowledge = "Knowledge", Listen = "Listen", Palm = "Sleight of Hand: palm",
    Lift = "Sleight of Hand: lift", Swim = "Swim", TumbleFall = "Tumble a fall", TumblePast = "Tumble past foes",
    KipUp = "Kip up", KipUpDefensive = "Kip up, defensive",
});

/// One question on a task's form. Its answer is a number: the row picked, the figure typed, or 1 for yes.
#[derive(Debug, Clone, Copy)]
pub enum Circumstance {
    /// Rows, each with its DC or modifier.
    Pick(&'static str, &'static [(&'static str, i32)]),
    /// With the figure to start from.
    Figure(&'static str, i32),
    Tick(&'static str, i32),
}

use Circumstance::{Figure, Pick, Tick};

pub(super) const STABILISE_DC: i32 = 15;
/// Plus the creature's HD.
pub(super) const KNOWLEDGE_DC: i32 = 10;

const DROP: Circumstance = Figure("Drop, in feet", 0);
const STANDING: Circumstance = Tick("No 20 ft run-up", 1);

/// In the order of the Knowledge skills.
const AREAS: &[(&str, i32)] = &[
    ("Arcana: old mysteries, magic, constructs, dragons, magical beasts", 0),
    ("Architecture: buildings, bridges, aqueducts, forts", 1),
    ("Dungeoneering: caves, aberrations, oozes", 2),
    ("Geography: lands, terrain, climate, peoples", 3),
    ("History: crowns, wars, colonies, migrations, cities' founding", 4),
    ("Local: legends, laws, customs, notables, humanoids", 5),
    ("Nature: animals, plants, fey, giants, monstrous humanoids, vermin, weather", 6),
    ("Nobility: lineages, heraldry, mottoes", 7),
    ("Religion: gods, myth, rites, holy symbols, undead", 8),
    ("The planes: other planes and their magic, outsiders, elementals", 9),
    ("Monsters: how to fight any creature, but not its culture", 10),
];

impl Task {
    pub fn circumstances(self) -> &'static [Circumstance] {
        match self {
            Task::Appraise => &[Figure("True price in gp", 100), Tick("Rare or exotic", 1), Figure("DC if rare", 15)],
            Task::Balance => &[
                Pick(
                    "Surface",
                    &[
                        ("7–12 inches wide", 10),
                        ("2–6 inches wide", 15),
                        ("Under 2 inches", 20),
                        ("Uneven flagstones", 10),
                        ("Hewn stone", 10),
                        ("A sloping floor", 10),
                    ],
                ),
                Pick("Obstruction", &[("None", 0), ("Light", 2), ("Severe", 5)]),
                Pick("Slipperiness", &[("None", 0), ("Light", 2), ("Severe", 5)]),
                Tick("Narrow and sloping", 5),
                DROP,
            ],
            Task::FastMove => &[Figure("Further grades of difficulty", 0), Figure("Usual cost in feet", 10)],
            Task::Bluff => &[Pick(
                "The story",
                &[
                    ("Believable, and costs them little", 0),
                    ("They want to believe it", -5),
                    ("A little doubtful, or some risk", 5),
                    ("Doubtful, or a large risk", 10),
                    ("All but incredible", 20),
                ],
            )],
            Task::Climb => &[
                Pick(
                    "Surface",
                    &[
                        ("Steep slope, or knotted rope by a wall", 0),
                        ("Rope by a wall, knotted rope, or rope trick", 5),
                        ("Ledges, or rigging", 10),
                        ("Good holds, plain rope, or pulling oneself up", 15),
                        ("Narrow holds: a dungeon or ruin wall", 20),
                        ("Natural rock, or brick", 25),
                        ("An overhang or ceiling with holds", 25),
                    ],
                ),
                Tick("Braced between two walls", -10),
                Tick("In a corner", -5),
                Tick("Slippery", 5),
                DROP,
            ],
            Task::Disguise => &[
                Tick("Minor details only", 5),
                Tick("Another sex", -2),
                Tick("Another race", -2),
                Figure("Age categories apart", 0),
                Pick(
                    "They know the face",
                    &[
                        ("Not at all", 0),
                        ("By sight", 4),
                        ("As a friend or associate", 6),
                        ("As a close friend", 8),
                        ("Intimately", 10),
                    ],
                ),
            ],
            Task::Escape => &[Pick(
                "Restraint",
                &[
                    ("A net or most spells: a full round", 20),
                    ("A snare spell: a full round", 23),
                    ("Manacles: a minute", 30),
                    ("Masterwork manacles: a minute", 35),
                    ("A tight space: a minute or more", 30),
                ],
            )],
            Task::Intimidate => &[Figure("Their bonus against fear", 0)],
            Task::LongJump => &[Figure("Feet across", 10), STANDING, DROP],
            Task::HighJump => &[Figure("Feet up", 2), STANDING],
            Task::JumpDown => &[Figure("Height in feet", 20)],
            Task::Knowledge => &[Pick("Area", AREAS), Figure("The creature's HD, if it isn't on the table", 1)],
            Task::Listen => &[
                Pick(
                    "Sound",
                    &[
                        ("Talking", 0),
                        ("A battle", -10),
                        ("Sneaking in medium armour", 5),
                        ("Sneaking unarmoured", 10),
                        ("A level 1 rogue", 15),
                        ("Whispers", 15),
                        ("A stalking cat", 19),
                        ("A gliding owl", 30),
                    ],
                ),
                Tick("Through a door", 5),
                Tick("Through a stone wall", 15),
                Tick("Distracted", 5),
                Figure("Feet away", 0),
            ],
            Task::Lift => &[Tick("They are watching", 10)],
            Task::Swim => &[Pick("Water", &[("Calm", 10), ("Rough", 15), ("Stormy", 20)])],
            Task::TumbleFall => &[Figure("Height in feet", 20), Figure("Feet to ignore", 10)],
            Task::TumblePast => &[Figure("Foes", 1), Tick("Through their squares", 10)],
            _ => &[],
        }
    }

    /// Who the other party is, for a task that has one.
    pub fn other_party(self) -> Option<&'static str> {
        match self {
            Task::Bluff | Task::Intimidate | Task::Lift => Some("Target"),
            Task::Disguise => Some("Observer"),
            Task::EscapeRopes => Some("Binder"),
            Task::Stabilise => Some("Patient"),
            Task::Knowledge => Some("Creature"),
            _ => None,
        }
    }
}

/// A task with its form filled in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub task: Task,
    /// One for each circumstance.
    pub answers: Vec<Points>,
    pub other: Option<CreatureId>,
    /// What is appraised, so that it isn't appraised twice.
    pub subject: Option<Name>,
}

impl Trial {
    /// What each answer is worth, padded with zeroes.
    pub fn values(&self) -> Result<[i32; 5], Refusal> {
        let asked = self.task.circumstances();
        require(asked.len() == self.answers.len(), format!("{} takes {} answers.", self.task, asked.len()))?;
        let mut values = [0; 5];
        for ((value, circumstance), answer) in values.iter_mut().zip(asked).zip(&self.answers) {
            let (Pick(label, _) | Figure(label, _) | Tick(label, _)) = circumstance;
            let answer =
                usize::try_from(answer.get()).map_err(|_| Refusal::new(format!("{label}: that can't be below 0.")))?;
            *value = match circumstance {
                Pick(_, rows) => rows.get(answer).ok_or(Refusal::new(format!("{label}: pick one from the list.")))?.1,
                Figure(..) => answer as i32,
                Tick(_, worth) => *worth * i32::from(answer > 0),
            };
        }
        Ok(values)
    }

    pub fn skill(&self) -> Skill {
        use Task::*;
        match self.task {
            Appraise => Skill::Appraise,
            Balance | FastMove => Skill::Balance,
            Bluff => Skill::Bluff,
            Climb => Skill::Climb,
            Disguise => Skill::Disguise,
            Escape | EscapeRopes => Skill::EscapeArtist,
            Stabilise => Skill::Heal,
            Intimidate => Skill::Intimidate,
            LongJump | HighJump | HopUp | JumpUp | FenceJump | JumpDown => Skill::Jump,
            Knowledge => Skill::ALL[Skill::Arcana as usize + self.values().map_or(0, |values| values[0] as usize)],
            Listen => Skill::Listen,
            Palm | Lift => Skill::SleightOfHand,
            Swim => Skill::Swim,
            TumbleFall | TumblePast | KipUp | KipUpDefensive => Skill::Tumble,
        }
    }

    /// None where it depends on the other party.
    pub fn dc(&self) -> Result<Option<i32>, Refusal> {
        use Task::*;
        let [a, b, c, d, e] = self.values()?;
        Ok(Some(match self.task {
            Bluff | Disguise | EscapeRopes | Intimidate => return Ok(None),
            Knowledge if self.other.is_some() => return Ok(None),
            Appraise if b > 0 => c.max(15),
            Appraise => 12,
            Balance | Climb => a + b + c + d,
            FastMove => 15 + 2 * a,
            Escape | Swim => a,
            LongJump => a * (1 + b),
            HighJump => 4 * a * (1 + b),
            HopUp | Palm => 10,
            Stabilise => STABILISE_DC,
            JumpDown => 15,
            FenceJump | Lift | KipUp => 20,
            JumpUp | KipUpDefensive => 25,
            Knowledge => KNOWLEDGE_DC + b,
            Listen => a + b + c + d + e / 10,
            TumbleFall => 10 + 5 * (b / 10).max(1),
            TumblePast => 15 + b,
        }))
    }
}
