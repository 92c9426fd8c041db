//! Player commands: their order, ownership checks and refusals.

use actor_core::prelude::*;
use actor_core::strategy::*;

use crate::support::*;

fn push(game: &mut Game, player: PlayerId, command: StockCommand) {
    let side = Player::find(game.world(), player).unwrap().actor();
    game.world_mut().get_mut::<Side>(side).unwrap().commands.push(command);
}

fn activate(user: Handle<Unit>, name: &str, target: Handle<Unit>) -> StockCommand {
    StockCommand::Activate { user: user.id(), name: name.into(), aim: Aim::Actor(target.id()) }
}

#[test]
fn commands_wait_for_the_next_step_and_go_by_player_and_then_by_order_pushed() {
    let mut game = game();
    let [red, blue, target] = [RED, BLUE, BLUE].map(|owner| unit(&mut game, owner, 0));
    for (player, user, name) in
        [(RED, red, "r1"), (BLUE, blue, "b1"), (RED, red, "r2"), (BLUE, blue, "b2")]
    {
        Abilities::grant(
            game.world_mut(),
            user,
            name,
            Ability::new(Targeting::Actor).on_target(Effect::instant(name)),
        )
        .unwrap();
        push(&mut game, player, activate(user, name, target));
    }
    game.step(DT / 2.0).unwrap();
    game.load_from_str(&game.save_to_string().unwrap()).unwrap();
    assert_eq!(take_log(&mut game, target), [""; 0]);
    game.step(DT / 2.0).unwrap();
    assert_eq!(
        take_log(&mut game, target),
        ["b1", "b2", "r1", "r2"].map(|name| format!("2 applied {name} x1"))
    );
}

#[test]
fn a_command_that_cannot_be_carried_out_is_refused_with_its_reason_and_changes_nothing() {
    let start = || {
        let mut game = game();
        let units @ [own, busy, _, dead] =
            [BLUE, BLUE, RED, BLUE].map(|owner| unit(&mut game, owner, 0));
        let world = game.world_mut();
        Abilities::grant(world, own, "poke", Ability::new(Targeting::Actor).cooldown(1)).unwrap();
        Abilities::grant(world, own, "nudge", Ability::new(Targeting::Actor)).unwrap();
        Abilities::activate(world, own, "poke", Aim::Actor(own.id())).unwrap();
        (0..3).for_each(|_| Production::enqueue(world, busy, "Pike").unwrap());
        world.each_mut::<Player>().for_each(|(_, player)| player.resources = [("gold", 1)].into());
        world.destroy(dead);
        (game, units)
    };
    let (mut untouched, [own, busy, foreign, dead]) = start();
    run(&mut untouched, 1);
    let enqueue = |producer: Handle<Unit>, name: &str| StockCommand::Enqueue {
        producer: producer.id(),
        archetype: name.into(),
    };
    for (command, reason) in [
        (enqueue(own, "Pike"), Refusal::NoFunds { resource: "gold".into(), short: 99 }),
        (enqueue(own, "Archer"), Refusal::MissingPrerequisite("tech.bows".into())),
        (enqueue(busy, "Pike"), Refusal::QueueFull),
        (activate(own, "poke", foreign), Refusal::Cooldown(30)),
        (activate(own, "nudge", dead), Refusal::DeadTarget),
        (enqueue(dead, "Pike"), Refusal::Dead),
        (enqueue(foreign, "Pike"), Refusal::NotOwned),
        (StockCommand::Rally { producer: foreign.id(), rally: None }, Refusal::NotOwned),
        (StockCommand::Join { squad: own.id(), member: foreign.id() }, Refusal::NotOwned),
    ] {
        let mut game = start().0;
        push(&mut game, BLUE, command.clone());
        run(&mut game, 1);
        let refused = Vec::from_iter(
            game.events::<Refused<StockCommand>>().map(|it| (it.player, &it.command, &it.reason)),
        );
        assert_eq!(refused, [(BLUE, &command, &reason)]);
        assert_eq!(game.world().diff(untouched.world()).unwrap(), None, "{reason}");
    }
}

#[test]
fn each_stock_command_does_what_its_function_does() {
    let mut game = game();
    let [unit, a, b] = [(); 3].map(|()| unit(&mut game, RED, 0));
    Abilities::grant(game.world_mut(), unit, "stare", Ability::new(Targeting::Actor).duration(9))
        .unwrap();
    let (id, rally) = (unit.id(), Some(FixedVec2::new(1, 2)));
    for command in [
        activate(unit, "stare", a),
        StockCommand::CancelAbility { user: id, name: "stare".into() },
        StockCommand::Enqueue { producer: id, archetype: "Tower".into() },
        StockCommand::Enqueue { producer: id, archetype: "Pike".into() },
        StockCommand::CancelItem { producer: id, index: 0 },
        StockCommand::Rally { producer: id, rally },
        StockCommand::Join { squad: id, member: a.id() },
        StockCommand::Join { squad: id, member: b.id() },
        StockCommand::Join { squad: id, member: id },
        StockCommand::Promote { squad: id, member: id },
        StockCommand::Leave { squad: id, member: a.id() },
    ] {
        push(&mut game, RED, command);
    }
    run(&mut game, 1);
    let (world, unit) = (game.world(), &game.world()[unit]);
    assert_eq!(
        (game.events::<Refused<StockCommand>>().count(), &unit.heard[1][..]),
        (0, "1 cancelled stare")
    );
    assert_eq!(
        (Vec::from_iter(unit.production.queue()), unit.production.rally),
        (vec!["Pike"], rally)
    );
    assert_eq!(
        (Vec::from_iter(unit.squad.members(world)), unit.squad.leader(world)),
        (vec![b.id(), id], Some(id))
    );
}

#[test]
fn a_child_belongs_to_its_parents_owner_and_two_players_cannot_share_an_id() {
    let mut game = game();
    let tank = unit(&mut game, RED, 0);
    let turret = game.world_mut().spawn(Bare::default().child_of(tank));
    assert_eq!(Owner::check(game.world(), RED, turret), Ok(()));
    game.world_mut().spawn(Side::default());
    assert!(game.step(DT).unwrap_err().to_string().contains("is player 0 already"));
}
