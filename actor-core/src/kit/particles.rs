//! `Particles`: sparks, smoke and rain, without an actor or any state for each particle.
//!
//! A particle's path is a closed-form function of its number and its age. So the component keeps only a record of each
//! batch that it has emitted, and a step, a snapshot or a save costs the same for a hundred particles as for a million.

use std::collections::VecDeque;
use std::f32::consts::{PI, TAU};
use std::ops::Range;

use crate::{
    BlendMode, Canvas, Color, Error, Image, Live, Rect, Transform, Vec2, behavior, component,
};

/// The most particles that one emitter shows. Past that, the oldest go.
const MAX_PARTICLES: u64 = 1 << 20;

/// Emits particles, at a rate or in bursts. It needs the feature `particles`.
///
/// They stay in the world where they were emitted, while the emitter moves on, and vanish with it. They do not collide, and
/// draw no numbers from the world's generator. A change to a field applies to those in flight too. They are shown as
/// of the last step, and not [blended](crate::DrawList::blend) between two.
///
/// ```
/// use actor_core::{BlendMode, Particles, prelude::*};
///
/// let sparks = Particles::new()
///     .lifetime(0.3..0.6)
///     .speed(40.0..120.0)
///     .acceleration(vec2(0.0, 300.0))
///     .colors(Color::YELLOW, Color::RED.with_alpha(0.0))
///     .blend(BlendMode::Additive);
///
/// #[derive(Actor, Default)]
/// struct Blast { transform: Transform }
///
/// let mut game = Game::new(Level::new("forge"))?;
/// let mut burst = sparks.clone();
/// burst.burst(200);
/// game.world_mut().spawn(Blast::default().with(burst).with(Lifespan::new(0.6)));
/// # Ok::<(), Error>(())
/// ```
#[component(tick_group = PostUpdateWork)]
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Particles {
    /// How many it emits in a second. The default is none.
    pub rate: f32,
    /// Where it sits on its actor. They set off along its x axis.
    pub offset: Transform,
    /// The width and height of the box in which they start.
    pub area: Vec2,
    /// The whole angle of the cone in which they set off, in radians. The default is all around.
    pub spread: f32,
    /// The seconds that each lasts.
    pub lifetime: Range<f32>,
    /// How fast each sets off, in units a second.
    pub speed: Range<f32>,
    /// In units a second squared, in the world's axes.
    pub acceleration: Vec2,
    /// How fast they lose the speed that they set off with. After `1 / drag` seconds, half is left.
    pub drag: f32,
    /// The side of each at its birth, and at its end.
    pub sizes: [f32; 2],
    /// Its colour at its birth, and at its end.
    pub colors: [Color; 2],
    /// What each shows. Without an image it is a square.
    pub image: Option<Image>,
    /// How they are combined with what is under them.
    pub blend: BlendMode,
    /// As a sprite's.
    pub layer: i32,
    /// The seconds for which it has had particles, without a break.
    clock: f64,
    /// The part of a particle that the rate has left over, and the bursts since the last tick.
    owed: f32,
    asked: u32,
    /// The number of the next particle.
    emitted: u64,
    /// From the oldest.
    batches: VecDeque<Batch>,
}

/// The particles of one tick's emission. Their births are spread evenly over `seconds`, and end at `born`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Batch {
    first: u64,
    count: u32,
    born: f64,
    seconds: f32,
    position: Vec2,
    rotation: f32,
}

impl Default for Particles {
    fn default() -> Self {
        Self::new()
    }
}

/// Declares a builder method for each field.
macro_rules! setters {
    ($($field:ident: $type:ty),*) => {$(
        #[doc = concat!("Sets its `", stringify!($field), "`.")]
        pub fn $field(self, $field: $type) -> Self {
            Self { $field, ..self }
        }
    )*};
}

impl Particles {
    /// An emitter of white squares that fade out, which emits none yet.
    pub fn new() -> Self {
        Self {
            rate: 0.0,
            offset: Transform::IDENTITY,
            area: Vec2::ZERO,
            spread: TAU,
            lifetime: 1.0..1.0,
            speed: 50.0..50.0,
            acceleration: Vec2::ZERO,
            drag: 0.0,
            sizes: [2.0; 2],
            colors: [Color::WHITE, Color::WHITE.with_alpha(0.0)],
            image: None,
            blend: BlendMode::Alpha,
            layer: 0,
            clock: 0.0,
            owed: 0.0,
            asked: 0,
            emitted: 0,
            batches: VecDeque::new(),
        }
    }

    setters!(rate: f32, area: Vec2, lifetime: Range<f32>, speed: Range<f32>, acceleration: Vec2, drag: f32, blend: BlendMode, layer: i32);

    /// Moves it away from its actor's position.
    pub fn offset(mut self, position: Vec2) -> Self {
        self.offset.position = position;
        self
    }

    /// Has them set off along `direction`, in a cone of the whole angle `spread`.
    pub fn direction(mut self, direction: Vec2, spread: f32) -> Self {
        self.offset.rotation = direction.to_angle();
        Self { spread, ..self }
    }

    /// Sets their size at birth and at the end.
    pub fn sizes(self, first: f32, last: f32) -> Self {
        Self { sizes: [first, last], ..self }
    }

    /// Sets their colour at birth and at the end.
    pub fn colors(self, first: Color, last: Color) -> Self {
        Self { colors: [first, last], ..self }
    }

    /// Sets what each shows.
    pub fn image(self, image: Image) -> Self {
        Self { image: Some(image), ..self }
    }

    /// Emits this many at once, in its next tick.
    pub fn burst(&mut self, count: u32) {
        self.asked = self.asked.saturating_add(count);
    }

    /// Whether none is in flight or about to be.
    pub fn is_idle(&self) -> bool {
        self.batches.is_empty() && self.asked == 0 && (self.rate <= 0.0 || self.rate.is_nan())
    }

    fn advance(&mut self, at: Transform, dt: f32) {
        self.clock += f64::from(dt);
        self.owed = (self.owed + (self.rate * dt).max(0.0)).min(MAX_PARTICLES as f32);
        let due = self.owed as u32;
        self.owed -= due as f32;
        for (count, seconds) in
            [(due, dt), (std::mem::take(&mut self.asked).min(MAX_PARTICLES as u32), 0.0)]
        {
            if count > 0 {
                let Transform { position, rotation, .. } = at;
                self.batches.push_back(Batch {
                    first: self.emitted,
                    count,
                    born: self.clock,
                    seconds,
                    position,
                    rotation,
                });
                self.emitted = self.emitted.wrapping_add(count.into());
            }
        }
        let longest = f64::from(self.lifetime.start.max(self.lifetime.end).max(0.0));
        while let Some(oldest) = self.batches.front()
            && (self.clock - oldest.born >= longest
                || self.emitted.wrapping_sub(oldest.first) > MAX_PARTICLES)
        {
            self.batches.pop_front();
        }
        if self.batches.is_empty() {
            self.clock = 0.0;
        }
    }

    /// Visits the position, size and colour of each particle that is alive.
    #[inline]
    fn for_each(&self, mut visit: impl FnMut(Vec2, f32, Color)) {
        let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
        let [first, last] = self.colors;
        let mut budget = MAX_PARTICLES as u32;
        for batch in &self.batches {
            let (forward, age) =
                (Vec2::from_angle(batch.rotation), (self.clock - batch.born) as f32);
            let (count, spacing) = (batch.count.min(budget), batch.seconds / batch.count as f32);
            budget -= count;
            // Emitters that are alike but stand apart should not look alike.
            let seed =
                u64::from(batch.position.x.to_bits()) << 32 | u64::from(batch.position.y.to_bits());
            for index in 0..count {
                let [life, speed, angle, x, y] =
                    shares(batch.first.wrapping_add(index.into()) ^ seed);
                let age = age + spacing * (count - 1 - index) as f32;
                let share = age / mix(self.lifetime.start, self.lifetime.end, life);
                if !(0.0..1.0).contains(&share) {
                    continue;
                }
                // With this drag the speed falls as 1 / (1 + kt)², whose integral needs no exponential.
                let distance = mix(self.speed.start, self.speed.end, speed) * age
                    / (1.0 + 0.414 * self.drag.max(0.0) * age);
                let local = self.area * Vec2::new(x - 0.5, y - 0.5)
                    + direction(self.spread.min(TAU) * (angle - 0.5)) * distance;
                let position =
                    batch.position + forward.rotate(local) + self.acceleration * (0.5 * age * age);
                let color = Color {
                    r: mix(first.r, last.r, share),
                    g: mix(first.g, last.g, share),
                    b: mix(first.b, last.b, share),
                    a: mix(first.a, last.a, share),
                };
                visit(position, mix(self.sizes[0], self.sizes[1], share), color);
            }
        }
    }
}

/// Five numbers from 0 to 1 that look random, from the SplitMix64 hash of a particle's number.
#[inline]
fn shares(number: u64) -> [f32; 5] {
    let mut bits = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^= bits >> 31;
    [0, 12, 24, 36, 48].map(|shift| ((bits >> shift) as u16 & 0xfff) as f32 / 4096.0)
}

/// The unit vector of an angle from -π to π, to within a degree. It doubles the half angle's short Taylor series.
#[inline]
fn direction(angle: f32) -> Vec2 {
    let half = angle.clamp(-PI, PI) / 2.0;
    let square = half * half;
    let cos = 1.0 - square * (0.5 - square * (1.0 / 24.0 - square / 720.0));
    let sin = half * (1.0 - square * (1.0 / 6.0 - square * (1.0 / 120.0 - square / 5040.0)));
    Vec2::new(cos * cos - sin * sin, 2.0 * cos * sin)
}

#[behavior]
impl Particles {
    fn tick(this: &mut Live<'_, Self>, dt: f32) {
        if !this.is_idle() {
            let at = this.world.world_transform(this.component_id()).unwrap_or_default();
            this.advance(at, dt);
        }
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<(), Error> {
        if self.batches.is_empty() {
            return Ok(());
        }
        canvas.begin_group(Transform::IDENTITY);
        canvas.set_layer(self.layer);
        canvas.set_blend(self.blend);
        // A square is drawn as an image too, which is the renderers' fast path.
        let white = || Image::from_rgba("stock.white", 1, 1, &[u8::MAX; 4]).map(Image::nearest);
        let image = self.image.map_or_else(white, Ok)?;
        let (region, shape) = (
            Rect { min: Vec2::ZERO, max: image.size() },
            image.size() / image.size().max_element(),
        );
        self.for_each(|at, size, color| {
            canvas.image(Vec2::ZERO, Rect::from_center_size(at, shape * size), image, region, color)
        });
        Ok(())
    }
}
