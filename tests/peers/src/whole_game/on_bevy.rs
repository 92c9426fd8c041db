//! The whole game on bevy_ecs, with rapier's `CollisionPipeline` for contacts and its query pipeline for rays.
//!
//! Where the idioms of these libraries allow less work than the actors do, this takes the saving:
//!
//! - Rays see the colliders as of the last collision step, and turrets aim by the last frame's global transform.
//! - Only children have a global transform.
//! - Systems visit entities in storage order, and messages are handled in one batch.

use actor_core::prelude::{Image, Vec2};
use bevy_ecs::prelude::*;

use super::game::*;
use super::physics::{Body, Physics, PhysicsLayer};

#[derive(Component, Clone, Copy, Default)]
struct Transform {
    position: Vec2,
    rotation: f32,
    scale: Vec2,
}

impl Transform {
    fn at(position: Vec2) -> Self {
        Self { position, rotation: 0.0, scale: Vec2::ONE }
    }
}

#[derive(Component, Default)]
struct GlobalTransform(Transform);

#[derive(Component)]
struct Sprite(actor_core::prelude::Sprite);

#[derive(Component)]
struct Motion {
    velocity: Vec2,
    bounces: u32,
}

#[derive(Component, Default)]
struct Health {
    damage: f32,
    burns: f32,
    healing: f32,
}

#[derive(Component)]
struct Bounty(u32);

#[derive(Component)]
struct Burning(f32);

#[derive(Component)]
struct Lifespan(f32);

/// A tank to follow, and the slot in which to find its successor.
struct Peer {
    entity: Entity,
    slot: usize,
}

#[derive(Component)]
struct Hunter<const BREED: u8>(Peer);

#[derive(Component)]
struct Scout<const BREED: u8> {
    sightings: u32,
}

#[derive(Component)]
struct Medic<const BREED: u8>(Peer);

#[derive(Component)]
struct Tank<const BREED: u8>;

#[derive(Component, Default)]
struct Turret<const BREED: u8> {
    reload: f32,
    shots: u32,
}

#[derive(Component)]
struct Leaf<const BREED: u8>;

#[derive(Component)]
struct Bullet {
    damage: f32,
}

#[derive(Component)]
struct Spark<const BREED: u8>;

#[derive(Component)]
struct Pickup {
    value: u32,
    restock: f32,
    blink: f32,
    blinks: u32,
}

#[derive(Resource)]
struct DeltaTime(f32);

#[derive(Resource)]
struct Roster(Vec<Entity>);

#[derive(Resource)]
struct Wind(Vec2);

#[derive(Resource)]
struct Score(u32);

#[derive(Resource)]
struct Director {
    recruiter: Recruiter,
    sheet: Image,
}

#[derive(Message)]
struct Damage(Entity, f32);

#[derive(Message)]
struct Heal(Entity, f32);

/// Absorbs the rounding of a countdown, so that it ends in the same frame as an exact timer.
const TIMER_SLACK: f32 = 1e-4;

fn hunt<const BREED: u8>(
    mut hunters: Query<(&mut Hunter<BREED>, &Transform, &mut Motion)>,
    transforms: Query<&Transform>,
    roster: Res<Roster>,
    dt: Res<DeltaTime>,
) {
    hunters.iter_mut().for_each(|(mut hunter, transform, mut motion)| {
        let target = transforms.get(hunter.0.entity).or_else(|_| {
            hunter.0.entity = roster.0[hunter.0.slot];
            transforms.get(hunter.0.entity)
        });
        if let Ok(target) = target {
            let wanted =
                (target.position - transform.position).normalize_or_zero() * for_breed(BREED, 60.0);
            motion.velocity = motion.velocity.lerp(wanted, 2.0 * dt.0);
        }
    });
}

fn avoid_walls<const BREED: u8>(
    mut scouts: Query<(&mut Scout<BREED>, &Transform, &mut Motion)>,
    physics: Res<Physics>,
    dt: Res<DeltaTime>,
) {
    scouts.iter_mut().for_each(|(mut scout, transform, mut motion)| {
        let velocity = motion.velocity;
        let direction = velocity.normalize_or_zero();
        if physics
            .cast_ray(transform.position, direction, SCOUT_SIGHT, PhysicsLayer::Wall, None)
            .is_some()
        {
            let turned = velocity + velocity.perp() * for_breed(BREED, 6.0) * dt.0;
            motion.velocity = turned.clamp_length_max(velocity.length());
            scout.sightings += 1;
        }
    });
}

fn tend<const BREED: u8>(
    mut medics: Query<&mut Medic<BREED>>,
    patients: Query<(), With<Health>>,
    roster: Res<Roster>,
    mut heals: MessageWriter<Heal>,
    dt: Res<DeltaTime>,
) {
    medics.iter_mut().for_each(|mut medic| {
        if !patients.contains(medic.0.entity) {
            medic.0.entity = roster.0[medic.0.slot];
        }
        heals.write(Heal(medic.0.entity, for_breed(BREED, 2.0) * dt.0));
    });
}

fn turn_tanks<const BREED: u8>(
    mut tanks: Query<&mut Transform, With<Tank<BREED>>>,
    dt: Res<DeltaTime>,
) {
    tanks.iter_mut().for_each(|mut transform| transform.rotation += for_breed(BREED, 0.2) * dt.0);
}

fn fire<const BREED: u8>(
    mut turrets: Query<(&mut Turret<BREED>, &mut Transform, &GlobalTransform, &ChildOf)>,
    bodies: Query<&Body>,
    physics: Res<Physics>,
    mut damage: MessageWriter<Damage>,
    dt: Res<DeltaTime>,
) {
    turrets.iter_mut().for_each(
        |(mut turret, mut transform, GlobalTransform(muzzle), child_of)| {
            transform.rotation += for_breed(BREED, 1.0) * dt.0;
            if turret.reload > TIMER_SLACK {
                turret.reload -= dt.0;
                return;
            }
            let direction = Vec2::from_angle(muzzle.rotation);
            let tank = bodies.get(child_of.parent()).ok();
            if let Some(target) =
                physics.cast_ray(muzzle.position, direction, TURRET_RANGE, PhysicsLayer::Unit, tank)
            {
                damage.write(Damage(target, 1.0));
                turret.reload = RELOAD_SECONDS;
                turret.shots += 1;
            }
        },
    );
}

fn drift<const BREED: u8>(
    mut leaves: Query<&mut Transform, With<Leaf<BREED>>>,
    wind: Res<Wind>,
    dt: Res<DeltaTime>,
) {
    leaves.iter_mut().for_each(|mut transform| {
        transform.position += wind.0 * for_breed(BREED, 1.0) * dt.0;
        transform.rotation += dt.0;
    });
}

fn fade<const BREED: u8>(
    mut sparks: Query<(&mut Motion, &mut Sprite), With<Spark<BREED>>>,
    dt: Res<DeltaTime>,
) {
    sparks.iter_mut().for_each(|(mut motion, mut sprite)| {
        motion.velocity *= 1.0 - for_breed(BREED, 0.5) * dt.0;
        sprite.0.opacity *= 1.0 - dt.0;
    });
}

fn integrate(mut movers: Query<(&mut Transform, &Motion)>, dt: Res<DeltaTime>) {
    movers
        .iter_mut()
        .for_each(|(mut transform, motion)| transform.position += motion.velocity * dt.0);
}

fn burn(mut units: Query<(&Burning, &mut Health)>, dt: Res<DeltaTime>) {
    units.iter_mut().for_each(|(burning, mut health)| health.burns += burning.0 * dt.0);
}

fn expire(
    mut mortals: Query<(Entity, &mut Lifespan, &Body)>,
    mut physics: ResMut<Physics>,
    mut commands: Commands,
    dt: Res<DeltaTime>,
) {
    mortals.iter_mut().for_each(|(entity, mut lifespan, body)| {
        lifespan.0 -= dt.0;
        if lifespan.0 <= 0.0 {
            physics.remove(body);
            commands.entity(entity).despawn();
        }
    });
}

fn run_pickup_timers(mut pickups: Query<(&mut Pickup, &mut Sprite)>, dt: Res<DeltaTime>) {
    pickups.iter_mut().for_each(|(mut pickup, mut sprite)| {
        pickup.blink -= dt.0;
        if pickup.blink <= TIMER_SLACK {
            pickup.blink += BLINK_SECONDS;
            pickup.blinks += 1;
            sprite.0.frame = pickup.blinks % 2;
        }
        if pickup.restock > TIMER_SLACK {
            pickup.restock -= dt.0;
            sprite.0.visible = pickup.restock <= TIMER_SLACK;
        }
    });
}

fn detect_collisions(
    moved: Query<(&Body, &Transform), Changed<Transform>>,
    mut physics: ResMut<Physics>,
) {
    moved.iter().for_each(|(body, transform)| physics.set_position(body, transform.position));
    physics.step();
}

fn bounce(mut movers: Query<(&mut Transform, &mut Motion)>, physics: Res<Physics>) {
    for (entity, normal, depth) in physics.hits() {
        if let Ok((mut transform, mut motion)) = movers.get_mut(entity) {
            transform.position += normal * depth;
            if motion.velocity.dot(normal) < 0.0 {
                motion.velocity = motion.velocity.reflect(normal);
                motion.bounces += 1;
            }
        }
    }
}

fn handle_overlaps(
    physics: Res<Physics>,
    bullets: Query<&Bullet>,
    mut pickups: Query<(&mut Pickup, &mut Sprite)>,
    bounties: Query<&Bounty>,
    mut score: ResMut<Score>,
    mut damage: MessageWriter<Damage>,
) {
    for (sensor, unit) in physics.new_overlaps() {
        if let Ok(bullet) = bullets.get(sensor) {
            damage.write(Damage(unit, bullet.damage));
        } else if let Ok((mut pickup, mut sprite)) = pickups.get_mut(sensor)
            && sprite.0.visible
        {
            sprite.0.visible = false;
            pickup.restock = RESTOCK_SECONDS;
            score.0 += pickup.value + bounties.get(unit).map_or(0, |bounty| bounty.0);
        }
    }
}

fn update_health(
    mut units: Query<&mut Health>,
    mut damage: ResMut<Messages<Damage>>,
    mut heals: ResMut<Messages<Heal>>,
) {
    for Damage(unit, amount) in damage.drain() {
        if let Ok(mut health) = units.get_mut(unit) {
            health.damage += amount;
        }
    }
    for Heal(unit, amount) in heals.drain() {
        if let Ok(mut health) = units.get_mut(unit) {
            health.healing += amount;
        }
    }
}

fn spawn_first_wave(
    mut director: ResMut<Director>,
    mut roster: ResMut<Roster>,
    mut physics: ResMut<Physics>,
    mut commands: Commands,
) {
    for recruit in director.recruiter.first_wave() {
        roster.0[recruit.slot] = spawn(&mut commands, &mut physics, recruit, director.sheet);
    }
}

fn replace_veterans(
    mut director: ResMut<Director>,
    mut roster: ResMut<Roster>,
    mut physics: ResMut<Physics>,
    mut commands: Commands,
) {
    director.recruiter.begin_frame();
    while let Some(recruit) = director.recruiter.next_replacement() {
        // A command, since the veteran may have been spawned earlier in this loop. Its turret goes with it.
        let veteran = roster.0[recruit.slot];
        commands.queue(move |world: &mut World| {
            if let Some(&body) = world.get::<Body>(veteran) {
                world.resource_mut::<Physics>().remove(&body);
            }
            _ = world.try_despawn(veteran);
        });
        roster.0[recruit.slot] = spawn(&mut commands, &mut physics, recruit, director.sheet);
    }
}

fn propagate_transforms(
    mut children: Query<(&ChildOf, &Transform, &mut GlobalTransform)>,
    parents: Query<&Transform>,
) {
    children.iter_mut().for_each(|(child_of, local, mut global)| {
        let parent = parents.get(child_of.parent()).unwrap();
        let offset = Vec2::from_angle(parent.rotation).rotate(local.position * parent.scale);
        global.0 = Transform {
            position: parent.position + offset,
            rotation: parent.rotation + local.rotation,
            scale: parent.scale * local.scale,
        };
    });
}

fn spawn(commands: &mut Commands, physics: &mut Physics, recruit: Recruit, sheet: Image) -> Entity {
    let spawn = [spawn_breed::<0>, spawn_breed::<1>, spawn_breed::<2>][usize::from(recruit.breed)];
    spawn(commands, physics, recruit, sheet)
}

fn spawn_breed<const BREED: u8>(
    commands: &mut Commands,
    physics: &mut Physics,
    recruit: Recruit,
    sheet: Image,
) -> Entity {
    let sprite = actor_core::prelude::Sprite::sheet(sheet, 1, 1);
    let base = (Transform::at(recruit.position), Sprite(sprite.clone()));
    let motion = |speed| Motion { velocity: recruit.heading * for_breed(BREED, speed), bounces: 0 };
    let peer = Peer { entity: Entity::PLACEHOLDER, slot: recruit.peer_slot };
    let entity = commands.spawn_empty().id();
    let mut body = |layer| physics.insert(entity, layer, recruit.position);
    let mut unit = |speed| (body(PhysicsLayer::Unit), motion(speed), Health::default());
    let mut new = commands.entity(entity);
    match recruit.role {
        Role::Tank => {
            insert_unit(&mut new, recruit, (base, unit(30.0), Tank::<BREED>));
            let transforms = (Transform::at(TURRET_OFFSET), GlobalTransform::default());
            commands.spawn((
                transforms,
                Sprite(sprite.layer(1)),
                Turret::<BREED>::default(),
                ChildOf(entity),
            ));
        }
        Role::Hunter => insert_unit(&mut new, recruit, (base, unit(60.0), Hunter::<BREED>(peer))),
        Role::Scout => {
            insert_unit(&mut new, recruit, (base, unit(80.0), Scout::<BREED> { sightings: 0 }))
        }
        Role::Medic => insert_unit(&mut new, recruit, (base, unit(40.0), Medic::<BREED>(peer))),
        Role::Leaf => _ = new.insert((base, Leaf::<BREED>)),
        Role::Bullet => {
            let bullet = Bullet { damage: for_breed(BREED, 1.0) };
            new.insert((
                base,
                body(PhysicsLayer::Shot),
                motion(160.0),
                bullet,
                Lifespan(BULLET_SECONDS),
            ));
        }
        Role::Spark => _ = new.insert((base, motion(100.0), Spark::<BREED>)),
        Role::Pickup => {
            let pickup = Pickup {
                value: 1 + u32::from(BREED),
                restock: 0.0,
                blink: BLINK_SECONDS,
                blinks: 0,
            };
            new.insert((base, body(PhysicsLayer::Pickup), pickup));
        }
        Role::Wall => _ = new.insert((base, body(PhysicsLayer::Wall))),
    }
    entity
}

/// Inserts everything as one bundle, which saves a move between archetypes.
fn insert_unit(entity: &mut EntityCommands, recruit: Recruit, unit: impl Bundle) {
    if recruit.has_bounty {
        entity.insert((unit, Bounty(2)));
    } else if recruit.is_burning {
        entity.insert((unit, Burning(3.0)));
    } else {
        entity.insert(unit);
    }
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Behavior;

fn add_breed<const BREED: u8>(schedule: &mut Schedule) {
    let reaching =
        (hunt::<BREED>, avoid_walls::<BREED>, tend::<BREED>, fire::<BREED>, drift::<BREED>);
    schedule.add_systems((reaching, turn_tanks::<BREED>, fade::<BREED>).in_set(Behavior));
}

pub struct BevyGame {
    world: World,
    schedule: Schedule,
}

impl BevyGame {
    pub fn new(actors: usize) -> Self {
        let recruiter = Recruiter::new(actors);
        let mut world = World::new();
        world.insert_resource(Roster(vec![Entity::PLACEHOLDER; recruiter.slots()]));
        world.insert_resource(Director { recruiter, sheet: sprite_sheet() });
        world.insert_resource(DeltaTime(DT));
        world.insert_resource(Wind(WIND));
        world.insert_resource(Score(0));
        world.insert_resource(Physics::new());
        world.init_resource::<Messages<Damage>>();
        world.init_resource::<Messages<Heal>>();
        Schedule::default()
            .add_systems((spawn_first_wave, propagate_transforms).chain())
            .run(&mut world);

        let mut schedule = Schedule::default();
        add_breed::<0>(&mut schedule);
        add_breed::<1>(&mut schedule);
        add_breed::<2>(&mut schedule);
        let ticks = (integrate, burn, expire, run_pickup_timers);
        let collisions = (detect_collisions, bounce, handle_overlaps).chain();
        schedule.add_systems(
            (ticks, collisions, update_health, replace_veterans, propagate_transforms)
                .chain()
                .after(Behavior),
        );
        Self { world, schedule }
    }

    pub fn step(&mut self) {
        self.schedule.run(&mut self.world);
        self.world.clear_trackers();
    }

    pub fn totals(&mut self) -> Totals {
        let world = &mut self.world;
        let mut totals = Totals { score: world.resource::<Score>().0.into(), ..Totals::default() };
        for (local, global) in world.query::<(&Transform, Option<&GlobalTransform>)>().iter(world) {
            totals.actors += 1.0;
            totals.positions +=
                f64::from(global.map_or(local, |global| &global.0).position.element_sum());
        }
        totals.bounces = sum(world, |motion: &Motion| motion.bounces.into());
        totals.damage = sum(world, |health: &Health| health.damage.into());
        totals.burns = sum(world, |health: &Health| health.burns.into());
        totals.healing = sum(world, |health: &Health| health.healing.into());
        totals.blinks = sum(world, |pickup: &Pickup| pickup.blinks.into());
        for add in [add_totals::<0>, add_totals::<1>, add_totals::<2>] {
            add(world, &mut totals);
        }
        totals
    }
}

fn add_totals<const BREED: u8>(world: &mut World, totals: &mut Totals) {
    totals.sightings += sum(world, |scout: &Scout<BREED>| scout.sightings.into());
    totals.shots += sum(world, |turret: &Turret<BREED>| turret.shots.into());
}

fn sum<C: Component>(world: &mut World, value: fn(&C) -> f64) -> f64 {
    world.query::<&C>().iter(world).map(value).sum()
}
