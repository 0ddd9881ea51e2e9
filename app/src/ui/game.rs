//! What the shared frames ask of a rule set's screens.

use super::prelude::*;
use crate::table::Section;
use std::ops::Deref;

/// Shows a new value of a section that belongs to the rule set, or to the GM.
pub type ShowMore = Box<dyn Fn(Section, &serde_json::Value)>;

/// A page, and the way to keep it current.
pub type Opened = (AnyView, ShowMore);

pub struct Mood {
    pub dark: bool,
    pub alarm: bool,
}

/// Whose turn it is.
pub struct Glance {
    pub current: Option<CreatureId>,
    /// Such as "Odo's turn".
    pub says: String,
    pub next: Option<(Option<CreatureId>, String)>,
    pub end: Option<Order>,
}

/// One of the party who can be played.
pub struct Member {
    pub id: CreatureId,
    pub name: String,
    pub calling: String,
    pub away: bool,
}

pub trait Game: Copy + Send + Sync + Deref<Target = Shell> + 'static {
    fn mood(self) -> Mood;
    /// What is going on, if anything, and the round.
    fn doing(self) -> (Option<String>, String);
    fn turn(self) -> Glance;
    fn members(self) -> Vec<Member>;
    fn clock(self) -> AnyView;
    fn odds(self) -> AnyView;

    fn mine(self) -> Vec<CreatureId> {
        self.members().into_iter().map(|member| member.id).filter(|who| self.runs(*who)).collect()
    }
}

/// Declares a rule set's `Screen`: the shell, and signals for that rule set's views.
macro_rules! screen {
    () => {
        #[derive(Clone, Copy)]
        pub struct Screen {
            shell: Shell,
            pub scene: RwSignal<Scene>,
            pub sheets: RwSignal<Vec<Sheet>>,
            /// Empty, except on the GM's screen.
            pub foes: RwSignal<Vec<Sheet>>,
            pub private: RwSignal<Vec<Private>>,
        }

        impl std::ops::Deref for Screen {
            type Target = Shell;

            fn deref(&self) -> &Shell {
                &self.shell
            }
        }

        impl From<Screen> for Shell {
            fn from(s: Screen) -> Shell {
                s.shell
            }
        }

        impl Screen {
            fn new(shell: Shell, boot: &Boot) -> Option<Screen> {
                use $crate::{table::Section, ui::shell::section};
                let (scene, sheets) = (section(boot, Section::Scene)?, section(boot, Section::Sheets)?);
                Some(Screen {
                    shell,
                    scene,
                    sheets,
                    foes: section(boot, Section::Foes).unwrap_or_default(),
                    private: section(boot, Section::Private)?,
                })
            }

            fn show(self, section: $crate::table::Section, value: &serde_json::Value) {
                use $crate::{table::Section, ui::shell::replace};
                match section {
                    Section::Scene => replace(self.scene, value),
                    Section::Sheets => replace(self.sheets, value),
                    Section::Foes => replace(self.foes, value),
                    Section::Private => replace(self.private, value),
                    _ => {}
                }
            }

            /// Draws something from one creature's sheet, as it is now.
            pub fn with_sheet(self, who: CreatureId, draw: &dyn Fn(&Sheet) -> AnyView) -> AnyView {
                let (party, foes) = (self.sheets.read(), self.foes.read());
                let sheet = party.iter().chain(foes.iter()).find(|sheet| sheet.id == who);
                sheet.map_or_else(|| muted("They are no longer in play."), draw)
            }

            #[track_caller]
            pub fn about(
                self,
                who: CreatureId,
                title: impl Into<String>,
                body: impl Fn(&Sheet) -> AnyView + Send + Sync + 'static,
            ) -> Dialog {
                Dialog::new(title, move || self.with_sheet(who, &body))
            }

            /// Someone else's sheet, of which this screen has only the abridged form.
            pub fn visiting(self, sheet: &Sheet, body: fn(Screen, &Sheet) -> AnyView) -> Dialog {
                self.visit(sheet.id, &sheet.name, move |whole| {
                    $crate::table::lean::read(whole).map(|sheet: Sheet| body(self, &sheet)).into_any()
                })
            }
        }

        /// The phone or the display.
        pub fn open(shell: Shell, boot: &Boot) -> Option<Opened> {
            let s = Screen::new(shell, boot)?;
            let page = if s.viewer == Viewer::Display { display::page(s) } else { phone::page(s) };
            Some((page, Box::new(move |section, value| s.show(section, value))))
        }
    };
}
pub(super) use screen;
