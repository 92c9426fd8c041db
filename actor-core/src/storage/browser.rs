//! A page's local storage. The pages of one site share it, so each key starts with the game's name.

use super::backend::StorageBackend;
use crate::{Error, ErrorKind, page};

pub(super) struct LocalStorage {
    prefix: String,
}

impl LocalStorage {
    pub fn new(game: &str) -> Self {
        Self { prefix: format!("{game}/") }
    }
}

fn failure(cause: String) -> Error {
    Error::new(ErrorKind::Io, format!("the browser's storage failed: {cause}"))
}

impl StorageBackend for LocalStorage {
    fn keys(&mut self) -> Result<Vec<String>, Error> {
        let all = page::stored_keys().map_err(failure)?.unwrap_or_default();
        Ok(all
            .split('\0')
            .filter_map(|key| key.strip_prefix(&self.prefix))
            .map(Into::into)
            .collect())
    }

    fn read(&mut self, key: &str) -> Result<Option<String>, Error> {
        page::read_stored(&(self.prefix.clone() + key)).map_err(failure)
    }

    fn write(&mut self, key: &str, text: &str) -> Result<(), Error> {
        page::store(&(self.prefix.clone() + key), text).map(drop).map_err(failure)
    }

    fn remove(&mut self, key: &str) -> Result<(), Error> {
        page::remove_stored(&(self.prefix.clone() + key)).map(drop).map_err(failure)
    }
}
