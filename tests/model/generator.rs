//! Chooses operations and their arguments.

use actor_core::{TickGroup, WorldState};

use crate::dice::Dice;
use crate::vocabulary::{Blueprint, Hook, Kind, LevelPlan, Millis, Name, Operation};

macro_rules! verbs {
    ($($verb:ident $weight:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Verb { $($verb,)* }

        /// Each with its usual weight.
        pub const VERBS: [(Verb, usize); [$($weight),*].len()] = [$((Verb::$verb, $weight),)*];
    };
}

verbs! {
    Spawn 8, SpawnDeferred 3, FinishSpawning 4, Destroy 3, Attach 5, Detach 3,
    SetParent 4, ClearParent 1, MoveTo 1,
    SetEnabled 4, SetActive 5, SetTickEnabled 2, SetTickWhenPaused 1, SetAlwaysRun 2,
    SetPersistent 1, SetState 2,
    Send 3, Broadcast 1, After 2, Every 1, Cancel 1,
    SetTickGroup 2, TickAfter 5, ClearTickAfter 1,
    Watch 3, Possess 3, Unpossess 1,
    Open 1, StreamIn 1, StreamOut 1,
}

/// Every program has a temperament of its own: some verbs are missing and others dominate. An even
/// mix would hardly ever build a long chain of prerequisites, or leave the fast path in peace.
#[derive(Default)]
pub struct Generator {
    dice: Dice,
    /// Each as many times as its weight.
    verbs: Vec<Verb>,
    actor_kinds: Vec<Kind>,
    /// The chance in percent that a hook calls something.
    liveliness: usize,
    /// With more names than this in play, nothing is added.
    capacity: usize,
    /// By name.
    entries: Vec<Entry>,
    /// The names that operations choose from, some of them stale.
    known: Vec<Name>,
    deferred: Vec<Name>,
    links: Vec<(Name, Name)>,
    steps: usize,
    pings: usize,
    timers: usize,
    sublevels: usize,
}

#[derive(Clone, Copy)]
struct Entry {
    kind: Kind,
    actor: Name,
    named_in_step: usize,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice(seed);
        let mut verbs = vec![Verb::Spawn; 8];
        for (verb, weight) in VERBS {
            verbs.extend(vec![verb; weight * dice.pick(&[0, 0, 1, 1, 1, 2, 8])]);
        }
        let actor_kinds = (0..dice.pick(&[2, 6, 12])).map(|_| dice.pick(&Kind::SPAWNABLE));
        let actor_kinds = actor_kinds.collect();
        let (liveliness, capacity) = (dice.pick(&[4, 12, 25, 40]), dice.pick(&[10, 20, 20, 50]));
        Self { dice, verbs, actor_kinds, liveliness, capacity, ..Self::default() }
    }

    pub fn known(&self) -> &[Name] {
        &self.known
    }

    /// An object's kind, and its actor with that one's kind.
    pub fn identify(&self, name: Name) -> (Kind, (Name, Kind)) {
        let Entry { kind, actor, .. } = self.entries[name];
        (kind, (actor, self.entries[actor].kind))
    }

    pub fn frame_length(&mut self) -> Millis {
        self.dice.pick(&[0, 10, 10, 20, 20, 20, 30, 70])
    }

    pub fn calls_between_steps(&mut self) -> usize {
        1 + self.dice.below(5)
    }

    pub fn calls_from(&mut self, hook: Hook) -> usize {
        // The frequent hooks would use up the budget before anything had ended.
        let is_frequent = hook.is_tick() || matches!(hook, Hook::Ping(_) | Hook::Alarm(_));
        let chance = if is_frequent { self.liveliness / 4 } else { self.liveliness };
        if self.dice.percent(chance) { 1 + self.dice.below(3) } else { 0 }
    }

    pub fn hook_fails(&mut self) -> bool {
        self.dice.below(300) == 0
    }

    pub fn spot_check(&mut self, me: Option<Name>) -> Option<Name> {
        self.dice.percent(15).then(|| self.choose(me, |_| true))
    }

    pub fn end_step(&mut self, gone: &[Name]) {
        let Self { known, entries, dice, steps, .. } = self;
        // The actors of a level that has only just been asked for are yet to come.
        let is_new = |name: Name| entries[name].named_in_step == *steps;
        known.retain(|&name| !gone.contains(&name) || is_new(name) || dice.percent(20));
        self.steps += 1;
    }

    /// `me` is the object whose hook is running.
    pub fn operation(&mut self, me: Option<Name>) -> (Verb, Operation) {
        let is_full = self.known.len() > self.capacity;
        let verb = match self.dice.pick(&self.verbs) {
            _ if self.known.is_empty() => Verb::Spawn,
            Verb::Spawn | Verb::SpawnDeferred | Verb::Attach | Verb::StreamIn | Verb::Open
                if is_full && self.dice.percent(80) =>
            {
                self.dice.pick(&[Verb::Destroy, Verb::Send, Verb::Send, Verb::Detach])
            }
            verb => verb,
        };
        (verb, self.arguments(verb, me))
    }

    fn arguments(&mut self, verb: Verb, me: Option<Name>) -> Operation {
        let on = self.dice.percent(60);
        match verb {
            Verb::Spawn => Operation::Spawn(self.spawnable(me)),
            Verb::SpawnDeferred => {
                let blueprint = self.spawnable(me);
                self.deferred.push(blueprint.name);
                Operation::SpawnDeferred(blueprint)
            }
            Verb::FinishSpawning => {
                Operation::FinishSpawning(self.deferred.pop().unwrap_or_else(|| self.actor(me)))
            }
            Verb::Destroy => Operation::Destroy(self.actor(me)),
            Verb::Attach => {
                let actor = self.actor(me);
                let (name, kind) = self.new_component(actor);
                Operation::Attach { actor, name, kind }
            }
            Verb::Detach => Operation::Detach(self.choose(me, Kind::is_component)),
            Verb::SetParent => {
                Operation::SetParent { child: self.actor(me), parent: self.actor(None) }
            }
            Verb::ClearParent => Operation::ClearParent(self.actor(me)),
            Verb::MoveTo => Operation::MoveTo(self.actor(me), self.dice.below(100) as i32),
            Verb::SetEnabled => Operation::SetEnabled(self.choose(me, Kind::is_component), on),
            Verb::SetActive => Operation::SetActive(self.actor(me), on),
            Verb::SetTickEnabled => Operation::SetTickEnabled(self.object(me), on),
            Verb::SetTickWhenPaused => Operation::SetTickWhenPaused(self.object(me), on),
            Verb::SetAlwaysRun => Operation::SetAlwaysRun(self.object(me), on),
            Verb::SetPersistent => Operation::SetPersistent(self.actor(me), on),
            Verb::SetState => Operation::SetState(match on {
                true => WorldState::Running,
                false => self.dice.pick(&[WorldState::Paused, WorldState::Stopped]),
            }),
            Verb::Send => Operation::Send { target: self.object(me), ping: next(&mut self.pings) },
            Verb::Broadcast => Operation::Broadcast { ping: next(&mut self.pings) },
            Verb::After | Verb::Every => Operation::SetTimer {
                timer: next(&mut self.timers),
                target: self.object(me),
                delay: self.dice.pick(&[0, 10, 20, 30, 50, 90]),
                repeats: verb == Verb::Every,
            },
            Verb::Cancel => Operation::Cancel { timer: self.recent(self.timers) },
            Verb::SetTickGroup => {
                use TickGroup::{DuringPhysics, PostPhysics, PostUpdateWork, PrePhysics};
                let groups = [PrePhysics, DuringPhysics, PostPhysics, PostUpdateWork];
                Operation::SetTickGroup(self.object(me), self.dice.pick(&groups))
            }
            Verb::TickAfter => {
                let (follower, leader) = (self.object(me), self.object(None));
                self.links.push((follower, leader));
                Operation::TickAfter { follower, leader }
            }
            Verb::ClearTickAfter => {
                let index = self.recent(self.links.len());
                let (follower, leader) = self.links.get(index).copied().unwrap_or_default();
                Operation::ClearTickAfter { follower, leader }
            }
            Verb::Watch => Operation::Watch { actor: self.actor(None), watcher: self.object(me) },
            Verb::Possess => {
                Operation::Possess { controller: self.controller(), pawn: self.actor(me) }
            }
            Verb::Unpossess => Operation::Unpossess(self.controller()),
            Verb::Open => {
                let mode = self.dice.percent(85).then(|| self.blueprint(Kind::Referee));
                Operation::Open(LevelPlan { mode, ..self.level() })
            }
            Verb::StreamIn => {
                Operation::StreamIn { sublevel: next(&mut self.sublevels), level: self.level() }
            }
            Verb::StreamOut => Operation::StreamOut { sublevel: self.recent(self.sublevels) },
        }
    }

    /// One of the last few of `count` things, or 0 if there are none.
    fn recent(&mut self, count: usize) -> usize {
        count.saturating_sub(1 + self.dice.below(4))
    }

    /// Favours the caller's own actor, since that is where calls get in each other's way. When no
    /// object fits it gives one that does not, which both sides treat as a stale handle.
    fn choose(&mut self, me: Option<Name>, fits: impl Fn(Kind) -> bool) -> Name {
        let home = me.filter(|_| self.dice.percent(50)).map(|me| self.entries[me].actor);
        let is_candidate = |&name: &Name| {
            let entry = self.entries[name];
            fits(entry.kind) && home.is_none_or(|home| entry.actor == home)
        };
        let candidates: Vec<Name> = self.known.iter().copied().filter(is_candidate).collect();
        if candidates.is_empty() { 0 } else { self.dice.pick(&candidates) }
    }

    fn object(&mut self, me: Option<Name>) -> Name {
        self.choose(me, |_| true)
    }

    fn actor(&mut self, me: Option<Name>) -> Name {
        self.choose(me, |kind| !kind.is_component())
    }

    fn controller(&mut self) -> Name {
        self.choose(None, |kind| kind == Kind::Pilot)
    }

    fn new_name(&mut self, kind: Kind, actor: Name) -> Name {
        self.known.push(self.entries.len());
        self.entries.push(Entry { kind, actor, named_in_step: self.steps });
        self.entries.len() - 1
    }

    fn new_component(&mut self, actor: Name) -> (Name, Kind) {
        let kind = self.dice.pick(&Kind::COMPONENTS);
        (self.new_name(kind, actor), kind)
    }

    fn blueprint(&mut self, kind: Kind) -> Blueprint {
        let name = self.new_name(kind, self.entries.len());
        kind.declared().iter().for_each(|&declared| _ = self.new_name(declared, name));
        let with = (0..self.dice.pick(&[0, 0, 0, 0, 1, 2])).map(|_| self.new_component(name));
        let with = with.collect();
        Blueprint { name, kind, x: self.dice.below(100) as i32, parent: None, with }
    }

    fn actor_kind(&mut self) -> Kind {
        // Rayon would spread a larger batch over threads that have no script.
        let bees = self.entries.iter().filter(|entry| entry.kind == Kind::Bee);
        match self.dice.pick(&self.actor_kinds) {
            Kind::Bee if cfg!(feature = "rayon") && bees.count() >= 16 => Kind::Runner,
            kind => kind,
        }
    }

    fn spawnable(&mut self, me: Option<Name>) -> Blueprint {
        let parent = (!self.known.is_empty() && self.dice.percent(25)).then(|| self.actor(me));
        let kind = self.actor_kind();
        Blueprint { parent, ..self.blueprint(kind) }
    }

    fn level(&mut self) -> LevelPlan {
        let mut actors = Vec::new();
        for _ in 0..self.dice.below(4) {
            let kind = self.actor_kind();
            actors.push(self.blueprint(kind));
        }
        LevelPlan { title: self.dice.pick(&["town", "cave"]), actors, mode: None }
    }
}

fn next(counter: &mut usize) -> usize {
    *counter += 1;
    *counter - 1
}
