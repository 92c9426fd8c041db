//! Commands: typed values in a player's input. They are held as text, so the one who sends a command reads exactly what a
//! peer or a replay does.

use std::any::{TypeId, type_name};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, ErrorKind};
use crate::input::player::PlayerInputMut;
use crate::input::{Command, Input};
use crate::object::traits::Message;
use crate::ron::document::Document;
use crate::ron::error::FormatError;
use crate::world::type_registry::{Kind, RegisteredType};

/// The most bytes that a command may take as text. An order to a thousand units takes about half.
const MAX_SIZE: usize = 16 * 1024;

fn read<M: DeserializeOwned>(text: &str) -> Result<M, FormatError> {
    Document::generated(text.to_owned())?.root().read()
}

fn write<M: Message + DeserializeOwned>(command: &M) -> Result<Command, Error> {
    let refusal = |cause: &dyn std::fmt::Display| {
        Error::new(
            ErrorKind::InvalidArgument,
            format!("cannot push the command `{}`: {cause}", M::__NAME),
        )
    };
    let registered = RegisteredType::of(Kind::Message, TypeId::of::<M>(), type_name::<M>())
        .map_err(|it| refusal(&it))?;
    registered.check_name().map_err(|it| refusal(&it))?;
    let text = registered.document(command).map_err(|it| refusal(&it))?.into_text();
    let text = text.trim_end();
    if text.len() > MAX_SIZE {
        return Err(refusal(&format_args!(
            "it takes {} bytes, and the limit is {MAX_SIZE}",
            text.len()
        )));
    }
    read::<M>(text).map_err(|it| refusal(&format_args!("it could not be read back: {it}")))?;
    Ok(Command { name: registered.name.as_str().into(), value: text.into() })
}

/// Commands. These need the feature `serde`.
impl Input {
    /// Adds a value to this player's input, such as an order or a line of chat. Like a press, it is there for one frame,
    /// and for the next fixed step. A replay records it, and a rollback session gives it to every peer in the same frame.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// #[derive(Message, Clone, serde::Serialize, serde::Deserialize)]
    /// struct Chat(String);
    ///
    /// #[derive(Actor, Default)]
    /// struct Board { transform: Transform, lines: Vec<String> }
    ///
    /// #[behavior]
    /// impl Board {
    ///     fn tick(&mut self, input: &Input) {
    ///         self.lines.extend(input.player(0).commands::<Chat>().map(|chat| chat.0));
    ///     }
    /// }
    ///
    /// # let mut game = Game::new(Level::new("lobby"))?;
    /// let board = game.world_mut().spawn(Board::default());
    /// game.input_mut().push_command(Chat("good game".into()))?;
    /// game.step(0.1)?;
    /// game.step(0.1)?;
    /// assert_eq!(game.world()[board].lines, ["good game"]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If it takes more than 16 KiB as text, or cannot be written and read back. Nothing is added then.
    pub fn push_command<M: Message + Serialize + DeserializeOwned>(
        &mut self,
        command: M,
    ) -> Result<(), Error> {
        self.own_player_mut().push_command(command)
    }

    /// This player's commands of one type, in the order in which they were pushed: those since the last frame or, in
    /// `fixed_tick`, the last fixed step. Each call reads them anew.
    pub fn commands<M: Message + DeserializeOwned>(&self) -> impl Iterator<Item = M> + use<M> {
        let mut found = Vec::new();
        for Command { name, value } in self.current_commands() {
            if RegisteredType::find(Kind::Message, TypeId::of::<M>())
                .is_some_and(|it| it.name == **name)
            {
                found.extend(read::<M>(value));
            }
        }
        found.into_iter()
    }
}

impl PlayerInputMut<'_> {
    /// As [`Input::push_command`]. It needs the feature `serde`.
    ///
    /// # Errors
    /// As [`Input::push_command`].
    pub fn push_command<M: Message + Serialize + DeserializeOwned>(
        &mut self,
        command: M,
    ) -> Result<(), Error> {
        self.extend_commands(&[write(&command)?]);
        Ok(())
    }
}
