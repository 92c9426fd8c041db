//! Parses an actor's struct and its `#[actor(..)]` options.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Data, DeriveInput, Field, LitStr};

use crate::common::connections::Connections;
use crate::common::errors::Errors;
use crate::common::options::Options;
use crate::common::scheduling::Scheduling;
use crate::common::subject::Subject;
use crate::common::tags::check_tags;
use crate::composite::Composite;
use crate::composite::fields::{FIELD_ATTRIBUTES, Fields};

/// An actor as declared, without anything that was reported as an error.
pub struct Actor {
    pub composite: Composite,
    /// The `name` option, or else the struct's name.
    pub name: String,

    pub role: Role,
    pub tags: Vec<LitStr>,
    pub scheduling: Scheduling,
    pub persistent: bool,
    /// The `parallel` option's token, which is kept so that an error can point at it.
    pub parallel: Option<Ident>,
    pub connections: Connections,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Plain,
    Controller,
    GameMode,
}

impl Actor {
    pub fn parse(input: &DeriveInput, errors: &mut Errors) -> Self {
        let subject = Subject::object(input, "an actor", errors);
        for attr in &input.attrs {
            if let Some(name) = FIELD_ATTRIBUTES.iter().find(|name| attr.path().is_ident(name)) {
                let fix = "an actor's own options go in `#[actor(..)]`";
                errors.add(attr, format!("on an actor, `#[{name}]` goes on a field: {fix}"));
            }
        }

        let before_options = errors.count();
        let mut options = Options::of("actor", &input.attrs, errors);
        let tags = check_tags(options.list("tags", "\"enemy\", \"unit.flying\""), options.errors);
        let connections = Connections::parse(&mut options);
        let role = parse_role(&mut options);
        let mut scheduling = Scheduling::parse(&mut options);
        if let Some(group) = scheduling.tick_group.take_if(|_| role != Role::Plain) {
            let message =
                "controllers tick first and the game mode last, in no group: remove `tick_group`";
            options.errors.add(group, message);
        }
        let mut persistent = options.flag("persistent");
        if let Some(option) = persistent.take_if(|_| role == Role::GameMode) {
            let fix = "keep what must outlive it in a `#[derive(Resource)]`";
            options.errors.add(option, format!("a game mode ends with its level: {fix}"));
        }
        let parallel = options.flag("parallel");
        let name = options.name(subject.name());
        let crate_path = options.crate_path();
        options.finish();

        // A rejected option may be a misspelt `controller` or `game_mode`. Those need no transform, so a missing one is
        // not reported then.
        let is_plain = role == Role::Plain && errors.count() == before_options;
        if is_plain && matches!(input.data, Data::Struct(_)) && subject.field("transform").is_none()
        {
            let message = format!(
                "`{}` has no position: add the field `transform: Transform`",
                subject.ident
            );
            errors.add(&subject.ident, message);
        }
        let fields = Fields::parse(&subject, errors);
        let persistent = persistent.is_some();
        let composite = Composite { subject, crate_path, fields };
        Self { composite, name, role, tags, scheduling, persistent, parallel, connections }
    }

    pub fn transform(&self) -> Option<&Field> {
        self.composite.subject.field("transform")
    }

    /// The `TickPhase` expression that says when the actor ticks.
    pub fn phase(&self) -> TokenStream {
        match (self.role, &self.scheduling.tick_group) {
            (Role::Controller, _) => quote!(__ac::TickPhase::Controllers),
            (Role::GameMode, _) => quote!(__ac::TickPhase::GameMode),
            (Role::Plain, Some(group)) => quote!(__ac::TickPhase::Group(__ac::TickGroup::#group)),
            (Role::Plain, None) => quote!(__ac::TickPhase::Group(__ac::TickGroup::PrePhysics)),
        }
    }
}

fn parse_role(options: &mut Options<'_>) -> Role {
    match (options.flag("controller"), options.flag("game_mode")) {
        (None, None) => Role::Plain,
        (Some(_), None) => Role::Controller,
        (controller, Some(game_mode)) => {
            if controller.is_some() {
                let message = "an actor is a `controller` or a `game_mode`, not both: keep one";
                options.errors.add(game_mode, message);
            }
            Role::GameMode
        }
    }
}
