//! Questions: one value that is passed through the `answer_…` hooks of an actor, and comes back.

use std::any::{Any, TypeId, type_name};

use crate::id::{ACTOR, Recipient, Target};
use crate::object::traits::Message;
use crate::object::type_info::Answer;
use crate::world::World;
use crate::world::call_stack::Call;
use crate::world::storage::attached::Attached;
use crate::world::storage::place::Place;

/// Questions.
impl World {
    /// Passes `question` through the `answer_…` hooks that take its type, and returns it. They run in the order of
    /// [`send`](Self::send), and are skipped where it would skip a handler. With nobody to answer, it comes back
    /// unchanged.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// #[derive(Message, Clone)]
    /// struct Damage(f32);
    ///
    /// #[component]
    /// struct Armor;
    ///
    /// #[behavior]
    /// impl Armor {
    ///     fn answer_damage(&self, damage: &mut Damage) {
    ///         damage.0 *= 0.5;
    ///     }
    /// }
    ///
    /// # #[derive(Actor, Default)] struct Knight { transform: Transform }
    /// # let mut game = Game::new(Level::new("field"))?;
    /// # let world = game.world_mut();
    /// let knight = world.spawn(Knight::default().with(Armor).with(Armor));
    /// assert_eq!(world.ask(knight, Damage(12.0)).0, 3.0);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    #[must_use = "the answer is the value that `ask` returns"]
    pub fn ask<M: Message>(&mut self, target: impl Recipient, mut question: M) -> M {
        self.collect_answers(target.into(), &mut question, TypeId::of::<M>(), type_name::<M>());
        question
    }

    fn collect_answers(
        &mut self,
        target: Target,
        question: &mut dyn Any,
        type_id: TypeId,
        name: &'static str,
    ) {
        let Some(Place { row, part: asked }) = self.store.place(target) else { return };
        let has_attached = self.store.has_attached_listener(row);
        if !has_attached && self.store.layout(row).answers.iter().all(|it| it.1.message != type_id)
        {
            return;
        }
        self.nested(Call::new("ask", name), |world| {
            if asked != ACTOR {
                let answer = world.store.info(row.part(asked)).object.hooks.answer(type_id);
                return world.run_answer(row.part(asked), answer, question);
            }
            // The count is taken first, so that a component which a hook attaches is not asked.
            let attached_before = if has_attached { world.store.attached_to(row).len() } else { 0 };
            for index in 0..world.store.layout(row).answers.len() {
                let (part, answer) = world.store.layout(row).answers[index];
                world.run_answer(
                    row.part(part),
                    (answer.message == type_id).then_some(answer),
                    question,
                );
            }
            for index in 0..attached_before {
                let Attached { part, info, .. } = world.store.attached_to(row)[index];
                world.run_answer(row.part(part), info.object.hooks.answer(type_id), question);
            }
        });
    }

    #[inline]
    fn run_answer(&mut self, place: Place, answer: Option<&Answer>, question: &mut dyn Any) {
        if let Some(answer) = answer
            && self.receives_messages(place)
        {
            self.run_hook(place, answer.name, answer.call, question);
        }
    }
}
