use crate::secret::Secret;
use app::api::Role;
use app::rules::common::{log::Viewer, refusal::Refusal};
use app::table::{Access, Door, KeyHash};

/// What a request shows at a table's door.
#[derive(Clone)]
pub enum Pass {
    Key(Role, KeyHash),
    Display(KeyHash),
    Nothing,
}

impl Pass {
    pub fn access(&self, door: &Door) -> Access {
        match self {
            Pass::Key(role, key) => match (role, door.access(key)) {
                (Role::Gm, access @ Access::As(Viewer::Gm)) => access,
                (Role::Player, access @ (Access::As(Viewer::Player(_)) | Access::Knocking | Access::TurnedAway)) => {
                    access
                }
                _ => Access::Nothing,
            },
            Pass::Display(shown) if *shown == Secret::presented(&door.display).hash() => Access::As(Viewer::Display),
            Pass::Display(_) | Pass::Nothing => Access::Nothing,
        }
    }

    pub fn key(&self) -> Option<&KeyHash> {
        if let Pass::Key(_, key) = self { Some(key) } else { None }
    }

    pub fn viewer(&self, door: &Door) -> Result<Viewer, Refusal> {
        match self.access(door) {
            Access::As(viewer) => Ok(viewer),
            Access::Knocking => Err(Refusal::new("The GM hasn't let you in yet.")),
            Access::TurnedAway | Access::Nothing => Err(Refusal::new("This device has no key to that table.")),
        }
    }
}
