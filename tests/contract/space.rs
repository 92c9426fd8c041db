//! Transforms, offsets and the hierarchy.

use std::f32::consts::FRAC_PI_2;

use crate::support::*;

fn posed(x: f32, y: f32, rotation: f32, scale: Vec2) -> Bare {
    Bare { transform: Transform { position: vec2(x, y), rotation, scale } }
}

#[component]
struct Mount {
    offset: Transform,
}

#[behavior]
impl Mount {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(Vec2::ZERO, 1.0, Color::RED);
    }
}

#[derive(Actor, Default)]
struct Walker {
    transform: Transform,
}

#[behavior]
impl Walker {
    fn tick(&mut self) {
        self.transform.position.x += 1.0;
    }
}

#[test]
fn the_default_transform_faces_along_x_at_scale_one() {
    let transform = Transform::default();
    assert_eq!((transform.position, transform.scale), (Vec2::ZERO, Vec2::ONE));
    assert_eq!((transform.rotation, transform.forward()), (0.0, Vec2::X));
    assert_eq!(Transform::from_position(Vec2::Y), Transform { position: Vec2::Y, ..transform });
}

#[test]
fn a_quarter_turn_clockwise_faces_down() {
    assert_near(Transform { rotation: FRAC_PI_2, ..Transform::IDENTITY }.forward(), 0.0, 1.0);
}

#[test]
fn an_offset_is_scaled_then_rotated_then_moved() {
    let mut sim = Sim::new();
    let actor = sim.spawn(posed(100.0, 50.0, FRAC_PI_2, vec2(2.0, 3.0)));
    let offset = Transform { position: vec2(10.0, 1.0), rotation: 0.25, scale: vec2(0.5, 2.0) };
    let mount = sim.attach(actor, Mount { offset }).unwrap();
    let placed = sim.world_transform(mount).unwrap();
    assert_near(placed.position, 97.0, 70.0);
    assert_eq!((placed.rotation, placed.scale), (FRAC_PI_2 + 0.25, vec2(1.0, 6.0)));
}

#[test]
fn a_component_without_an_offset_sits_on_its_actor() {
    let mut sim = Sim::new();
    let actor = sim.spawn(posed(3.0, 4.0, 1.0, vec2(2.0, 3.0)));
    let plain = sim.add_part(actor.id(), "p");
    assert_eq!(sim.world_transform(plain), Some(sim[actor].transform));
}

#[test]
fn drawing_and_collision_use_the_world_transform() {
    let (mut sim, reach) = (Sim::new(), vec2(10.0, 0.0));
    let parent = sim.spawn(posed(100.0, 0.0, FRAC_PI_2, Vec2::splat(2.0)));
    let child = Bare::default().child_of(parent).with(Mount { offset: reach.into() });
    let child = sim.spawn(child.with(Collider::circle(1.0).offset(reach)));
    let mut list = DrawList::new();
    sim.draw(&mut list).unwrap();
    assert_near(list.commands()[0].transform.position, 100.0, 20.0);
    let at = |x, y| sim.query(&Collider::circle(0.1), vec2(x, y), Filter::all());
    assert_eq!(at(101.5, 20.0), [child]);
    assert!(at(100.0, 0.0).is_empty());
}

#[test]
fn transforms_compose_from_the_root_down() {
    let mut sim = Sim::new();
    let root = sim.spawn(posed(100.0, 0.0, FRAC_PI_2, Vec2::splat(2.0)));
    let middle = sim.spawn(posed(10.0, 0.0, FRAC_PI_2, Vec2::splat(3.0)).child_of(root));
    let leaf = sim.spawn(Bare::default().at(vec2(1.0, 0.0)).child_of(middle));
    assert_eq!(sim.transform(leaf).unwrap().position, vec2(1.0, 0.0));
    assert_near(sim.position(middle), 100.0, 20.0);
    assert_near(sim.position(leaf), 94.0, 20.0);
    assert_eq!(sim.world_transform(leaf).unwrap().scale, Vec2::splat(6.0));
}

#[test]
fn a_world_transform_is_fresh_after_every_kind_of_write() {
    let writes: [fn(&mut Sim, Handle<Walker>); 7] = [
        |sim, root| sim[root].transform.position.x += 1.0,
        |sim, root| sim.get_mut(root).unwrap().transform.position.x += 1.0,
        |sim, root| sim.transform_mut(root).unwrap().position.x += 1.0,
        |sim, root| sim.live(root).unwrap().transform.position.x += 1.0,
        |sim, _| sim.iter_mut::<Walker>().for_each(|(_, w)| w.transform.position.x += 1.0),
        |sim, root| {
            let other = sim.spawn(Bare::default());
            sim.get_pair_mut(other, root).unwrap().1.transform.position.x += 1.0;
        },
        |sim, _| sim.step(FRAME),
    ];
    let mut sim = Sim::new();
    let root = sim.spawn(Walker::default());
    let middle = sim.spawn(Bare::default().child_of(root));
    let leaf = sim.spawn(Bare::default().child_of(middle));
    for (done, write) in writes.into_iter().enumerate() {
        assert_eq!(sim.position(leaf).x, done as f32);
        write(&mut sim, root);
    }
    assert_eq!(sim.position(leaf).x, 7.0);
}

#[test]
fn a_later_tick_sees_where_an_earlier_one_moved_the_parent() {
    let mut sim = Sim::new();
    let root = sim.spawn(Walker::default());
    sim.spawn(solo("a").child_of(root));
    on("a.tick", |world, me| note(world.world_transform(me).unwrap().position.x));
    assert_eq!([sim.frame("tick"), sim.frame("tick")], ["a 1", "a 2"]);
}

#[test]
fn reparenting_keeps_the_world_transform() {
    let mut sim = Sim::new();
    let child = sim.spawn(posed(5.0, 6.0, 0.5, vec2(2.0, 4.0)));
    for parent in [posed(100.0, 0.0, 1.0, vec2(2.0, 0.5)), posed(-7.0, 3.0, -2.0, vec2(-1.0, 3.0))]
    {
        let parent = sim.spawn(parent);
        sim.set_parent(child, parent).unwrap();
        let kept = sim.world_transform(child).unwrap();
        assert_near(kept.position, 5.0, 6.0);
        assert_near(kept.scale, 2.0, 4.0);
        assert!((kept.rotation - 0.5).abs() < 1e-4);
        assert_eq!(
            (sim.parent(child), sim.children(parent)),
            (Some(parent.id()), vec![child.id()])
        );
    }
}

#[test]
fn a_released_child_stays_put_when_its_old_parent_moves() {
    let mut sim = Sim::new();
    let parent = sim.spawn(Walker::default().at(vec2(100.0, 0.0)));
    let child = sim.spawn(Bare::default().at(vec2(10.0, 0.0)).child_of(parent));
    sim.clear_parent(child);
    assert_near(sim[child].transform.position, 110.0, 0.0);
    sim[parent].transform.position.y = 40.0;
    assert_near(sim.position(child), 110.0, 0.0);
    sim.step(FRAME);
    assert_near(sim.position(child), 110.0, 0.0);
    assert_eq!((sim.parent(child), sim.children(parent)), (None, vec![]));
}

#[test]
fn a_loop_of_parents_is_refused_and_changes_nothing() {
    let mut sim = Sim::new();
    let root = sim.spawn(Bare::default().at(Vec2::X));
    let middle = sim.spawn(Bare::default().at(Vec2::X).child_of(root));
    let leaf = sim.spawn(Bare::default().at(Vec2::X).child_of(middle));
    for parent in [root, middle, leaf] {
        assert_error(&sim.set_parent(root, parent).unwrap_err(), ErrorKind::Cycle, &["Bare"]);
        assert_eq!((sim.parent(root), sim.position(leaf).x), (None, 3.0));
    }
}

#[test]
fn a_parent_of_zero_scale_is_refused_and_changes_nothing() {
    let mut sim = Sim::new();
    let old = sim.spawn(Bare::default().at(Vec2::X));
    let child = sim.spawn(Bare::default().child_of(old));
    let flat = sim.spawn(posed(0.0, 0.0, 0.0, vec2(1.0, 0.0)));
    let under_flat = sim.spawn(Bare::default().child_of(flat));
    for parent in [flat, under_flat] {
        assert_eq!(sim.set_parent(child, parent).unwrap_err().kind(), ErrorKind::InvalidArgument);
        assert_eq!(
            (sim.parent(child), sim[child].transform),
            (Some(old.id()), Transform::IDENTITY)
        );
    }
}

#[test]
fn children_are_listed_in_spawn_order() {
    let mut sim = Sim::new();
    let [parent, a, b, c] = sim.add_all(["p", "a", "b", "c"]);
    for child in [c, a, b] {
        sim.set_parent(child, parent).unwrap();
    }
    assert_eq!(sim.children(parent), [a, b, c]);
}

#[test]
fn a_change_of_parent_is_announced_with_both_parents() {
    in_both_forms(|sim| {
        let [p, q, child] = sim.add_all(["p", "q", "c"]);
        for parent in [p, p, q] {
            sim.set_parent(child, parent).unwrap();
        }
        sim.clear_parent(child);
        sim.clear_parent(child);
        let changes = values::<ParentChanged>("c.parent");
        let changes: Vec<_> = changes.iter().map(|change| (change.old, change.new)).collect();
        assert_eq!(changes, [(None, Some(p)), (Some(p), Some(q)), (Some(q), None)]);
    });
}

#[test]
fn a_chain_100_000_deep_moves_switches_and_ends() {
    let mut sim = Sim::new();
    let root = sim.spawn(Bare::default());
    let grow = |parent, _| sim.spawn(Bare::default().at(Vec2::X).child_of(parent));
    let leaf = (0..100_000).fold(root, grow);
    assert_eq!(sim.position(leaf), vec2(100_000.0, 0.0));
    sim[root].transform.position.y = 5.0;
    assert_eq!(sim.position(leaf), vec2(100_000.0, 5.0));
    assert_eq!(sim.set_parent(root, leaf).unwrap_err().kind(), ErrorKind::Cycle);
    sim.set_active(root, false);
    assert!(!sim.is_active(leaf));
    sim.destroy(root);
    assert_eq!(sim.status(leaf), Status::Dying);
    sim.step(FRAME);
    assert_eq!([sim.status(root), sim.status(leaf)], [Status::Gone; 2]);
}

#[test]
fn a_world_transform_is_fresh_after_a_component_moves_its_actor() {
    #[component]
    struct Pusher;

    #[behavior]
    impl Pusher {
        fn on_ping(&self, transform: &mut Transform, _: Ping) {
            transform.position.y += 1.0;
        }
    }

    let mut sim = Sim::new();
    let parent = sim.spawn(Bare::default().with(Pusher));
    let child = sim.spawn(Bare::default().child_of(parent));
    for y in [1.0, 2.0] {
        sim.send(parent, Ping);
        assert_near(sim.position(child), 0.0, y);
    }
}

#[test]
fn clear_parent_keeps_the_rotation_and_scale_that_the_parent_gave() {
    let mut sim = Sim::new();
    let parent = sim.spawn(posed(100.0, 0.0, FRAC_PI_2, vec2(2.0, -3.0)));
    let child = sim.spawn(posed(10.0, 1.0, 0.25, vec2(0.5, 2.0)).child_of(parent));
    sim.clear_parent(child);
    let kept = sim.world_transform(child).unwrap();
    assert_near(kept.position, 103.0, 20.0);
    // The parent is a mirror, which reverses the child's angle.
    assert_eq!((kept.rotation, kept.scale), (FRAC_PI_2 - 0.25, vec2(1.0, -6.0)));
}
