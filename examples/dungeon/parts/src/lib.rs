//! Parts for a top-down game. They name none of its types, and expect only the tag `hero` and the
//! collision channel `wall`.

mod character;
mod fighting;
mod health;
mod usable;

pub use self::character::Character;
pub use self::fighting::{Chase, Melee, can_see};
pub use self::health::{Armor, Damage, Died, Health, HealthChanged, Regeneration};
pub use self::usable::Usable;
