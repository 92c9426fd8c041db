//! A whole top-down game, written as a user would write it, with no regard for what is fast.
//!
//! There are ten roles of equal numbers, and three breeds of each, which makes 30 actor types. They are spawned in a
//! shuffled order, and 1% of the actors are replaced in each frame.
//!
//! | Role | Tick | Collider | Also |
//! |---|---|---|---|
//! | `Hunter` | `this`: steers toward a peer | unit | |
//! | `Scout` | `this`: casts a ray at walls | unit | |
//! | `Medic` | `this`: sends to a peer | unit | |
//! | `Turret` | `this`: casts a ray at units, and sends | | the child of a tank; a one-shot timer |
//! | `Leaf` | `this`: reads a resource | | |
//! | `Tank` | `&mut self` | unit | |
//! | `Bullet` | its components' | overlaps units | an attached `Lifespan` |
//! | `Spark` | `&mut self` | | |
//! | `Pickup` | none | overlaps units | a repeating and a one-shot timer |
//! | `Wall` | none | blocks units | an attached sprite and collider; never replaced |
//!
//! Every actor has a sprite. Units block each other; a quarter have an idle attachment, and a quarter a ticking one.
//!
//! This file is also built against release 1, so it must stand alone, use only that release's API, and need no feature.

use actor_core::Rng;
use actor_core::prelude::*;

pub const DT: f32 = 1.0 / 60.0;

pub const UNIT_RADIUS: f32 = 6.0;
pub const BULLET_RADIUS: f32 = 2.0;
pub const PICKUP_RADIUS: f32 = 8.0;
pub const WALL_SIZE: Vec2 = vec2(48.0, 16.0);
pub const TURRET_OFFSET: Vec2 = vec2(2.0, 0.0);
pub const SCOUT_SIGHT: f32 = 30.0;
pub const TURRET_RANGE: f32 = 60.0;
pub const RELOAD_SECONDS: f32 = 0.5;
pub const RESTOCK_SECONDS: f32 = 1.0;
pub const BLINK_SECONDS: f32 = 0.25;
pub const BULLET_SECONDS: f32 = 30.0;
pub const WIND: Vec2 = vec2(20.0, 5.0);

/// Scales a speed or a rate by the breed, so that no two types have the same code.
pub const fn for_breed(breed: u8, value: f32) -> f32 {
    value * (1.0 + breed as f32 / 4.0)
}

/// What occupies a slot of the roster. A tank's turret shares its slot.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Tank,
    Hunter,
    Scout,
    Medic,
    Leaf,
    Bullet,
    Spark,
    Pickup,
    Wall,
}

const ROLES: [Role; 9] = {
    use Role::*;
    [Tank, Hunter, Scout, Medic, Leaf, Bullet, Spark, Pickup, Wall]
};

/// The description of one actor to be spawned.
#[derive(Clone, Copy)]
pub struct Recruit {
    pub slot: usize,
    pub role: Role,
    pub breed: u8,
    pub position: Vec2,
    /// A unit vector.
    pub heading: Vec2,
    /// The slot of a tank, for those that follow one.
    pub peer_slot: usize,
    pub has_bounty: bool,
    pub is_burning: bool,
}

/// Decides what is spawned where. It does not look at the world, so every implementation of the game gets the same
/// recruits. A slot always holds the same type, which keeps the population steady.
#[derive(Clone)]
pub struct Recruiter {
    rng: Rng,
    /// A squad is ten actors, one of each role.
    squads: usize,
    /// The actors that are due to be replaced, in hundredths.
    due: isize,
}

impl Recruiter {
    pub fn new(actors: usize) -> Self {
        Self { rng: Rng::new(1), squads: actors / 10, due: 0 }
    }

    pub fn slots(&self) -> usize {
        self.squads * ROLES.len()
    }

    /// One recruit for each slot, in a shuffled order.
    pub fn first_wave(&mut self) -> Vec<Recruit> {
        let mut recruits = Vec::from_iter((0..self.slots()).map(|slot| self.recruit(slot)));
        self.rng.shuffle(&mut recruits);
        recruits
    }

    /// Makes 1% of the actors due for replacement.
    pub fn begin_frame(&mut self) {
        self.due += self.squads as isize * 10;
    }

    pub fn next_replacement(&mut self) -> Option<Recruit> {
        if self.due <= 0 {
            return None;
        }
        // Walls are the last role, and stay.
        let slot =
            self.rng.range(0..self.squads) * ROLES.len() + self.rng.range(0..ROLES.len() - 1);
        let recruit = self.recruit(slot);
        self.due -= if recruit.role == Role::Tank { 200 } else { 100 };
        Some(recruit)
    }

    fn recruit(&mut self, slot: usize) -> Recruit {
        // The density is the same for any number of actors.
        let side = (self.squads as f32 * 10.0).sqrt() * 40.0;
        let squad = slot / ROLES.len();
        Recruit {
            slot,
            role: ROLES[slot % ROLES.len()],
            breed: (squad % 3) as u8,
            position: vec2(self.rng.range(0.0..side), self.rng.range(0.0..side)),
            heading: vec2(self.rng.range(-1.0..1.0), self.rng.range(-1.0..1.0))
                .normalize_or(Vec2::X),
            peer_slot: self.rng.range(0..self.squads) * ROLES.len(),
            has_bounty: squad % 4 == 1,
            is_burning: squad % 4 == 2,
        }
    }
}

#[derive(Resource, Clone)]
struct Roster(Vec<ActorId>);

#[derive(Resource, Clone)]
struct Wind(Vec2);

#[derive(Resource, Clone)]
struct Score(u32);

#[derive(Message, Clone)]
struct Damage(f32);

#[derive(Message, Clone)]
struct Heal(f32);

#[derive(Message, Clone)]
struct Reloaded;

#[derive(Message, Clone)]
struct Restocked;

#[derive(Message, Clone)]
struct Blink;

#[component]
#[derive(Clone)]
struct Motion {
    velocity: Vec2,
    bounces: u32,
}

#[behavior]
impl Motion {
    fn tick(&mut self, transform: &mut Transform, dt: f32) {
        transform.position += self.velocity * dt;
    }

    fn on_hit(&mut self, hit: Hit, transform: &mut Transform) {
        transform.position += hit.normal * hit.depth;
        if self.velocity.dot(hit.normal) < 0.0 {
            self.velocity = self.velocity.reflect(hit.normal);
            self.bounces += 1;
        }
    }
}

#[component]
#[derive(Clone, Default)]
struct Health {
    damage: f32,
    burns: f32,
    healing: f32,
}

#[behavior]
impl Health {
    fn on_damage(&mut self, damage: Damage) {
        self.damage += damage.0;
    }

    fn on_heal(&mut self, heal: Heal) {
        self.healing += heal.0;
    }
}

/// An attachment with no tick: the extra score for a pickup that this unit takes.
#[component]
#[derive(Clone)]
struct Bounty(u32);

/// An attachment with a tick.
#[component(requires(Health))]
#[derive(Clone)]
struct Burning(f32);

#[behavior]
impl Burning {
    fn tick(&mut self, health: &mut Health, dt: f32) {
        health.burns += self.0 * dt;
    }
}

#[derive(Actor, Clone)]
struct Hunter<const BREED: u8> {
    transform: Transform,
    #[component]
    sprite: Sprite,
    #[component]
    collider: Collider,
    #[component]
    motion: Motion,
    #[component]
    health: Health,
    prey: ActorId,
    prey_slot: usize,
}

#[behavior]
impl<const BREED: u8> Hunter<BREED> {
    fn tick(this: &mut Live<Self>, dt: f32) -> Option<()> {
        if !this.world.is_alive(this.prey) {
            this.prey = this.world.resource::<Roster>().0[this.prey_slot];
        }
        let target = this.world.transform(this.prey)?.position;
        let wanted =
            (target - this.transform.position).normalize_or_zero() * for_breed(BREED, 60.0);
        this.motion.velocity = this.motion.velocity.lerp(wanted, 2.0 * dt);
        Some(())
    }
}

#[derive(Actor, Clone)]
struct Scout<const BREED: u8> {
    transform: Transform,
    #[component]
    sprite: Sprite,
    #[component]
    collider: Collider,
    #[component]
    motion: Motion,
    #[component]
    health: Health,
    sightings: u32,
}

#[behavior]
impl<const BREED: u8> Scout<BREED> {
    fn tick(this: &mut Live<Self>, dt: f32) {
        let velocity = this.motion.velocity;
        if this.world.raycast(this.transform.position, velocity, SCOUT_SIGHT, "wall").is_some() {
            let turned = velocity + velocity.perp() * for_breed(BREED, 6.0) * dt;
            this.motion.velocity = turned.clamp_length_max(velocity.length());
            this.sightings += 1;
        }
    }
}

#[derive(Actor, Clone)]
struct Medic<const BREED: u8> {
    transform: Transform,
    #[component]
    sprite: Sprite,
    #[component]
    collider: Collider,
    #[component]
    motion: Motion,
    #[component]
    health: Health,
    patient: ActorId,
    patient_slot: usize,
}

#[behavior]
impl<const BREED: u8> Medic<BREED> {
    fn tick(this: &mut Live<Self>, dt: f32) {
        if !this.world.is_alive(this.patient) {
            this.patient = this.world.resource::<Roster>().0[this.patient_slot];
        }
        this.world.send(this.patient, Heal(for_breed(BREED, 2.0) * dt));
    }
}

#[derive(Actor, Clone)]
struct Tank<const BREED: u8> {
    transform: Transform,
    #[component]
    sprite: Sprite,
    #[component]
    collider: Collider,
    #[component]
    motion: Motion,
    #[component]
    health: Health,
}

#[behavior]
impl<const BREED: u8> Tank<BREED> {
    fn tick(&mut self, dt: f32) {
        self.transform.rotation += for_breed(BREED, 0.2) * dt;
    }
}

#[derive(Actor, Clone)]
struct Turret<const BREED: u8> {
    transform: Transform,
    #[component]
    sprite: Sprite,
    tank: ActorId,
    is_loaded: bool,
    shots: u32,
}

#[behavior]
impl<const BREED: u8> Turret<BREED> {
    fn tick(this: &mut Live<Self>, dt: f32) -> Option<()> {
        this.transform.rotation += for_breed(BREED, 1.0) * dt;
        if this.is_loaded {
            let muzzle = this.world.world_transform(this.id())?;
            let filter = Filter::from("unit").ignore(this.tank);
            let hit =
                this.world.raycast(muzzle.position, muzzle.forward(), TURRET_RANGE, filter)?;
            this.world.send(hit.actor, Damage(1.0));
            this.world.after(RELOAD_SECONDS, this.id(), Reloaded);
            this.is_loaded = false;
            this.shots += 1;
        }
        Some(())
    }

    fn on_reloaded(&mut self, _: Reloaded) {
        self.is_loaded = true;
    }
}

#[derive(Actor, Clone)]
struct Leaf<const BREED: u8> {
    transform: Transform,
    #[component]
    sprite: Sprite,
}

#[behavior]
impl<const BREED: u8> Leaf<BREED> {
    fn tick(this: &mut Live<Self>, dt: f32) {
        this.transform.position += this.world.resource::<Wind>().0 * for_breed(BREED, 1.0) * dt;
        this.transform.rotation += dt;
    }
}

#[derive(Actor, Clone)]
struct Bullet<const BREED: u8> {
    transform: Transform,
    #[component]
    sprite: Sprite,
    #[component]
    collider: Collider,
    #[component]
    motion: Motion,
}

#[behavior]
impl<const BREED: u8> Bullet<BREED> {
    fn on_overlap(this: &mut Live<Self>, overlap: OverlapBegin) {
        this.world.send(overlap.other, Damage(for_breed(BREED, 1.0)));
    }
}

#[derive(Actor, Clone)]
struct Spark<const BREED: u8> {
    transform: Transform,
    #[component]
    sprite: Sprite,
    #[component]
    motion: Motion,
}

#[behavior]
impl<const BREED: u8> Spark<BREED> {
    fn tick(&mut self, dt: f32) {
        self.motion.velocity *= 1.0 - for_breed(BREED, 0.5) * dt;
        self.sprite.opacity *= 1.0 - dt;
    }
}

#[derive(Actor, Clone)]
struct Pickup<const BREED: u8> {
    transform: Transform,
    #[component]
    sprite: Sprite,
    #[component]
    collider: Collider,
    blinks: u32,
}

#[behavior]
impl<const BREED: u8> Pickup<BREED> {
    fn begin_play(this: &mut Live<Self>) {
        this.world.every(BLINK_SECONDS, this.id(), Blink);
    }

    fn on_blink(&mut self, _: Blink) {
        self.blinks += 1;
        self.sprite.frame = self.blinks % 2;
    }

    fn on_overlap(this: &mut Live<Self>, overlap: OverlapBegin) {
        if this.sprite.visible {
            this.sprite.visible = false;
            let bounty = this.world.component::<Bounty>(overlap.other).map_or(0, |bounty| bounty.0);
            this.world.resource_mut::<Score>().0 += 1 + u32::from(BREED) + bounty;
            this.world.after(RESTOCK_SECONDS, this.id(), Restocked);
        }
    }

    fn on_restocked(&mut self, _: Restocked) {
        self.sprite.visible = true;
    }
}

#[derive(Actor, Clone)]
struct Wall<const BREED: u8> {
    transform: Transform,
}

#[derive(Actor, Clone)]
#[actor(game_mode)]
struct Director {
    recruiter: Recruiter,
    sheet: Image,
}

#[behavior]
impl Director {
    fn begin_play(this: &mut Live<Self>) {
        for recruit in this.recruiter.first_wave() {
            Self::fill_slot(this, recruit);
        }
    }

    fn tick(this: &mut Live<Self>) {
        this.recruiter.begin_frame();
        while let Some(recruit) = this.recruiter.next_replacement() {
            let veteran = this.world.resource::<Roster>().0[recruit.slot];
            this.world.destroy(veteran);
            Self::fill_slot(this, recruit);
        }
    }
}

impl Director {
    fn fill_slot(this: &mut Live<Self>, recruit: Recruit) {
        let sheet = this.sheet;
        let id = spawn(this.world, recruit, sheet);
        this.world.resource_mut::<Roster>().0[recruit.slot] = id;
    }
}

pub fn spawn(world: &mut World, recruit: Recruit, sheet: Image) -> ActorId {
    let spawn = [spawn_breed::<0>, spawn_breed::<1>, spawn_breed::<2>][usize::from(recruit.breed)];
    spawn(world, recruit, Sprite::sheet(sheet, 1, 1))
}

fn spawn_breed<const BREED: u8>(world: &mut World, recruit: Recruit, sprite: Sprite) -> ActorId {
    let transform = Transform::from(recruit.position);
    let motion = |speed| Motion { velocity: recruit.heading * for_breed(BREED, speed), bounces: 0 };
    let unit = || Collider::circle(UNIT_RADIUS).channel("unit").blocks("unit").blocks("wall");
    let health = Health::default();
    match recruit.role {
        Role::Tank => {
            let turret_sprite = sprite.clone().layer(1);
            let tank =
                Tank::<BREED> { transform, sprite, collider: unit(), motion: motion(30.0), health };
            let tank = spawn_unit(world, recruit, tank);
            let turret = Turret::<BREED> {
                transform: TURRET_OFFSET.into(),
                sprite: turret_sprite,
                tank,
                is_loaded: true,
                shots: 0,
            };
            world.spawn(turret.child_of(tank));
            tank
        }
        Role::Hunter => {
            let hunter = Hunter::<BREED> {
                transform,
                sprite,
                collider: unit(),
                motion: motion(60.0),
                health,
                prey: ActorId::default(),
                prey_slot: recruit.peer_slot,
            };
            spawn_unit(world, recruit, hunter)
        }
        Role::Scout => {
            let motion = motion(80.0);
            let scout = Scout::<BREED> {
                transform,
                sprite,
                collider: unit(),
                motion,
                health,
                sightings: 0,
            };
            spawn_unit(world, recruit, scout)
        }
        Role::Medic => {
            let medic = Medic::<BREED> {
                transform,
                sprite,
                collider: unit(),
                motion: motion(40.0),
                health,
                patient: ActorId::default(),
                patient_slot: recruit.peer_slot,
            };
            spawn_unit(world, recruit, medic)
        }
        Role::Leaf => world.spawn(Leaf::<BREED> { transform, sprite }).id(),
        Role::Bullet => {
            let collider = Collider::circle(BULLET_RADIUS).channel("shot").overlaps("unit");
            let bullet = Bullet::<BREED> { transform, sprite, collider, motion: motion(160.0) };
            world.spawn(bullet.with(Lifespan::new(BULLET_SECONDS))).id()
        }
        Role::Spark => {
            world.spawn(Spark::<BREED> { transform, sprite, motion: motion(100.0) }).id()
        }
        Role::Pickup => {
            let collider = Collider::circle(PICKUP_RADIUS).channel("pickup").overlaps("unit");
            world.spawn(Pickup::<BREED> { transform, sprite, collider, blinks: 0 }).id()
        }
        Role::Wall => {
            let collider = Collider::rect(WALL_SIZE.x, WALL_SIZE.y).channel("wall");
            world.spawn(Wall::<BREED> { transform }.with(sprite).with(collider)).id()
        }
    }
}

fn spawn_unit(world: &mut World, recruit: Recruit, unit: impl Spawnable) -> ActorId {
    if recruit.has_bounty {
        world.spawn(unit.with(Bounty(2))).id()
    } else if recruit.is_burning {
        world.spawn(unit.with(Burning(3.0))).id()
    } else {
        world.spawn(unit).id()
    }
}

pub fn sprite_sheet() -> Image {
    Image::from_rgba("whole game", 2, 1, &[255; 8]).unwrap()
}

/// Starts a game of this many actors, besides its game mode.
pub fn new_game(actors: usize) -> Game {
    let recruiter = Recruiter::new(actors);
    Game::builder()
        .resource(Roster(vec![ActorId::default(); recruiter.slots()]))
        .resource(Wind(WIND))
        .resource(Score(0))
        .build(Level::new("battle").mode(Director { recruiter, sheet: sprite_sheet() }))
        .unwrap()
}

/// Totals that between them depend on every kind of work in the game. All but the score are over the living actors.
#[derive(Debug, Default, PartialEq)]
pub struct Totals {
    pub actors: f64,
    /// The sum of both coordinates of every actor's position in the world.
    pub positions: f64,
    pub bounces: f64,
    pub damage: f64,
    pub burns: f64,
    pub healing: f64,
    pub sightings: f64,
    pub shots: f64,
    pub blinks: f64,
    pub score: f64,
}

impl Totals {
    pub fn of(world: &World) -> Self {
        let mut totals = Self { score: world.resource::<Score>().0.into(), ..Self::default() };
        for actor in world.actors().into_iter().filter(|&actor| actor != world.game_mode()) {
            totals.actors += 1.0;
            totals.positions +=
                f64::from(world.world_transform(actor).unwrap().position.element_sum());
        }
        for (_, motion) in world.each::<Motion>() {
            totals.bounces += f64::from(motion.bounces);
        }
        for (_, health) in world.each::<Health>() {
            totals.damage += f64::from(health.damage);
            totals.burns += f64::from(health.burns);
            totals.healing += f64::from(health.healing);
        }
        totals.add_breed::<0>(world);
        totals.add_breed::<1>(world);
        totals.add_breed::<2>(world);
        totals
    }

    fn add_breed<const BREED: u8>(&mut self, world: &World) {
        for (_, scout) in world.iter::<Scout<BREED>>() {
            self.sightings += f64::from(scout.sightings);
        }
        for (_, turret) in world.iter::<Turret<BREED>>() {
            self.shots += f64::from(turret.shots);
        }
        for (_, pickup) in world.iter::<Pickup<BREED>>() {
            self.blinks += f64::from(pickup.blinks);
        }
    }
}
