//! What a tween can change, and how that is read and written.

use crate::{ActorId, Color, ComponentId, Shape, Sprite, Target, Text, Vec2, World};

/// A property's value, padded with zeros.
pub(super) type Numbers = [f32; 4];

/// A property, with the value that it is to reach.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Goal {
    Position(Vec2),
    Rotation(f32),
    Scale(Vec2),
    Color(Color),
    Opacity(f32),
    Value { from: f32, to: f32 },
}

/// One value that a tween changes, as it was at the start.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Track {
    /// The component that draws, for a colour or an opacity.
    drawable: Option<ComponentId>,
    from: Numbers,
}

impl Goal {
    pub fn numbers(self) -> Numbers {
        match self {
            Self::Position(to) | Self::Scale(to) => [to.x, to.y, 0.0, 0.0],
            Self::Rotation(to) | Self::Opacity(to) | Self::Value { to, .. } => [to, 0.0, 0.0, 0.0],
            Self::Color(Color { r, g, b, a }) => [r, g, b, a],
        }
    }

    /// Reads the present values. `only` limits a colour or an opacity to one component.
    pub fn tracks(
        self,
        world: &mut World,
        actor: ActorId,
        only: Option<ComponentId>,
    ) -> Result<Vec<Track>, &'static str> {
        let track = |drawable, now: Self| Track { drawable, from: now.numbers() };
        let transform = world.transform(actor).copied().ok_or("its actor has no transform");
        let now = match self {
            Self::Position(_) => Self::Position(transform?.position),
            Self::Rotation(_) => Self::Rotation(transform?.rotation),
            Self::Scale(_) => Self::Scale(transform?.scale),
            Self::Value { from, .. } => Self::Value { from, to: from },
            Self::Color(_) | Self::Opacity(_) => {
                let mut tracks = Vec::new();
                for id in Vec::from_iter(world.component_ids(actor)) {
                    if only.is_none_or(|only| only == id)
                        && let Some((color, opacity)) = style(world, id)
                    {
                        let is_color = matches!(self, Self::Color(_));
                        tracks.push(track(
                            Some(id),
                            if is_color { Self::Color(*color) } else { Self::Opacity(*opacity) },
                        ));
                    }
                }
                let missing = "its target has no `Sprite`, `Shape` or `Text`, whose colour or opacity it could change";
                return if tracks.is_empty() { Err(missing) } else { Ok(tracks) };
            }
        };
        Ok(vec![track(None, now)])
    }

    /// Moves a track the fraction `progress` of its way, and returns its first number.
    pub fn apply(
        self,
        Track { drawable, from }: Track,
        progress: f32,
        world: &mut World,
        actor: ActorId,
    ) -> f32 {
        let to = self.numbers();
        // This form is exact at both ends, and for a part that does not change.
        let [x, y, z, w] = std::array::from_fn(|at| match progress {
            1.0 => to[at],
            _ => from[at] + (to[at] - from[at]) * progress,
        });
        if let Some((color, opacity)) = drawable.and_then(|id| style(world, id)) {
            let [r, g, b, a] = [x, y, z, w].map(|part| part.clamp(0.0, 1.0));
            match self {
                Self::Color(_) => *color = Color { r, g, b, a },
                _ => *opacity = r,
            }
        } else if matches!(self, Self::Position(_) | Self::Rotation(_) | Self::Scale(_))
            && let Some(transform) = world.transform_mut(actor)
        {
            match self {
                Self::Position(_) => transform.position = Vec2::new(x, y),
                Self::Scale(_) => transform.scale = Vec2::new(x, y),
                _ => transform.rotation = x,
            }
        }
        x
    }
}

/// The component that `target` names, if it is not an actor.
pub(super) fn component_of(world: &World, target: Target) -> Option<ComponentId> {
    world.component_ids(target.actor()).find(|&id| Target::from(id) == target)
}

/// The colour and the opacity of a stock component that draws.
fn style(world: &mut World, id: ComponentId) -> Option<(&mut Color, &mut f32)> {
    #[cfg(feature = "text")]
    if world.get::<crate::RichText>(id).is_some() {
        return world.get_mut::<crate::RichText>(id).map(|it| (&mut it.color, &mut it.opacity));
    }
    if world.get::<Sprite>(id).is_some() {
        world.get_mut::<Sprite>(id).map(|it| (&mut it.color, &mut it.opacity))
    } else if world.get::<Shape>(id).is_some() {
        world.get_mut::<Shape>(id).map(|it| (&mut it.color, &mut it.opacity))
    } else {
        world.get_mut::<Text>(id).map(|it| (&mut it.color, &mut it.opacity))
    }
}
