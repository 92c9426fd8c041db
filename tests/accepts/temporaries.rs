//! Assignments through `this` whose operands make temporaries. One that borrows `this` must be dropped before the
//! assignment, and one that an operand borrows from must be kept.

use std::fmt::Debug;
use std::ops::{AddAssign, Index, IndexMut};
use std::sync::Mutex;
use std::time::Duration;

use actor_core::prelude::*;

use crate::played;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Gold(u32);

impl AddAssign for Gold {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

#[derive(Actor)]
struct Chest {
    transform: Transform,
    #[init(2)]
    slot: usize,
    #[init(Gold(7))]
    gold: Gold,
    #[init("oak".to_owned())]
    wood: String,
}

#[derive(Actor, Default)]
struct Thief {
    transform: Transform,
    count: usize,
    gold: Gold,
    is_rich: bool,
    notes: String,
    pockets: [usize; 4],
    waited: Duration,
    secret: Mutex<usize>,
    label: Option<Box<dyn Debug + Send + Sync>>,
}

/// Borrows the thief until it is dropped.
struct Glance<'a>(&'a Thief);

impl Drop for Glance<'_> {
    fn drop(&mut self) {}
}

impl Thief {
    fn glance(&self) -> Glance<'_> {
        Glance(self)
    }
}

#[behavior]
impl Thief {
    fn tick(this: &mut Live<'_, Self>) -> Option<()> {
        let _ = this.world.spawn(Chest::default().at(vec2(1.0, 2.0)));
        this.count = this.world.iter::<Chest>().next().unwrap().1.slot;
        this.count *= this.world.iter::<Chest>().next()?.1.slot;
        this.count += 1 + this.world.iter::<Chest>().next()?.1.slot;
        this.gold += this.world.iter::<Chest>().next()?.1.gold;
        this.is_rich |= this.world.iter::<Chest>().any(|(_, chest)| chest.gold.0 > 5);
        this.transform.position -= this.world.iter::<Chest>().next()?.1.transform.position;
        this.notes += &this.world.iter::<Chest>().next()?.1.wood.clone();
        this.notes += this.world.iter::<Chest>().next()?.1.wood.to_uppercase().as_str();
        this.pockets[this.world.iter::<Chest>().next()?.1.slot] = 5;
        this.pockets[this.glance().0.count % 4] += this.glance().0.count;
        this.pockets[this.count - 7] = this.glance().0.count;
        this.world[this.world.iter::<Chest>().next()?.0].slot = 3;
        *this.secret.get_mut().ok()? = 10;
        this.count += *this.secret.lock().ok()?;
        this.waited += Duration::from_secs(this.glance().0.gold.0.into());
        // The right side is still coerced to the type of the left.
        this.label = Some(Box::new(this.glance().0.gold));

        let world = &*this.world;
        this.pockets[1] = world.iter::<Chest>().next()?.1.slot;
        let world: &World = this.world;
        this.count -= world.iter::<Chest>().next()?.1.slot;
        Some(())
    }
}

#[test]
fn a_temporary_that_borrows_this_is_dropped_before_the_assignment() {
    let (game, thief) = played(Thief::default());
    let thief = &game.world()[thief];
    assert_eq!((thief.count, thief.gold, thief.is_rich), (14, Gold(7), true));
    assert_eq!((thief.transform.position, &*thief.notes), (vec2(-1.0, -2.0), "oakOAK"));
    assert_eq!((thief.pockets, thief.waited.as_secs()), ([7, 3, 5, 7], 7));
    assert_eq!(format!("{:?}", thief.label), "Some(Gold(7))");
}

/// An operand that is not a reference, and yet borrows.
#[derive(Clone, Copy)]
struct Word<'a>(&'a str);

#[derive(Default)]
struct Tally([usize; 4]);

impl AddAssign<Word<'_>> for Tally {
    fn add_assign(&mut self, word: Word<'_>) {
        self[word] += 1;
    }
}

impl Index<Word<'_>> for Tally {
    type Output = usize;

    fn index(&self, word: Word<'_>) -> &usize {
        &self.0[word.0.len()]
    }
}

impl IndexMut<Word<'_>> for Tally {
    fn index_mut(&mut self, word: Word<'_>) -> &mut usize {
        &mut self.0[word.0.len()]
    }
}

#[derive(Actor, Default)]
struct Scribe {
    transform: Transform,
    text: String,
    tally: Tally,
    total: usize,
    lengths: std::collections::BTreeMap<String, usize>,
    waited: Duration,
}

#[behavior]
impl Scribe {
    fn tick(this: &mut Live<'_, Self>) -> Option<()> {
        this.text.push_str("a b");
        this.text += this.text.to_uppercase().split(' ').next()?;
        this.text += this.text.clone().split_once(' ')?.1;
        this.text += &this.text.to_lowercase()[..1];
        this.tally += Word(this.text.to_uppercase().split(' ').next()?);
        this.tally[Word(&this.text.to_uppercase()[..2])] = 5;
        this.total += this.tally.0.to_vec().get(2)?;
        // Only the assignment tells the compiler what type the right side has.
        this.waited += this.tally.0.iter().map(|&n| Duration::from_secs(n as u64)).sum();
        // The left side is generated twice, and must still move `key` only once.
        let key = "all".to_owned();
        *this.lengths.entry(key).or_default() += this.text.to_uppercase().len();
        loop {
            this.total += if this.total > 8 { break } else { this.text.to_uppercase().len() };
        }
        Some(())
    }
}

#[test]
fn a_temporary_that_an_operand_borrows_from_is_kept() {
    let (game, scribe) = played(Scribe::default());
    let scribe = &game.world()[scribe];
    assert_eq!((&*scribe.text, scribe.tally.0), ("a bAbAa", [0, 1, 5, 0]));
    assert_eq!((scribe.total, scribe.lengths["all"], scribe.waited.as_secs()), (12, 7, 6));
}

#[derive(Actor, Default)]
struct Clerk {
    transform: Transform,
    results: [i32; 3],
}

macro_rules! clerk {
    ($sum:expr, $negative:expr) => {
        #[behavior]
        impl Clerk {
            fn tick(this: &mut Live<'_, Self>) {
                this.results[0] = $sum * 10;
                this.results[1] = $negative.pow(2);
                this.results[2] = this.world.iter::<Self>().next().unwrap().1.results[0];
            }
        }
    };
}

clerk!(1 + 2, -3_i32);

#[test]
fn a_fragment_keeps_its_precedence_in_a_body_that_is_rewritten() {
    let (game, clerk) = played(Clerk::default());
    assert_eq!(game.world()[clerk].results, [30, 9, 30]);
}
