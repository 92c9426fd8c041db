//! [`StorageBackend`]: what a place must do to keep slots and settings.

use crate::Error;

/// What a [`Storage`](crate::Storage) is made of: texts under keys. Implement it for a platform's own service, or for a test's failing
/// disk. A key is a short name of ASCII letters, digits and `%-_.`, which is safe as a file's name. It needs the feature
/// `storage`.
pub trait StorageBackend: Send + 'static {
    /// Every key, in any order.
    ///
    /// # Errors
    /// If they cannot be listed.
    fn keys(&mut self) -> Result<Vec<String>, Error>;

    /// The text under a key, if there is one.
    ///
    /// # Errors
    /// If there is one that cannot be read.
    fn read(&mut self, key: &str) -> Result<Option<String>, Error>;

    /// As [`read`](Self::read), but it may stop after the first line.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    fn read_first_line(&mut self, key: &str) -> Result<Option<String>, Error> {
        self.read(key)
    }

    /// Puts a text under a key.
    ///
    /// # Errors
    /// If it cannot, and the old text must then be as it was.
    fn write(&mut self, key: &str, text: &str) -> Result<(), Error>;

    /// Removes a key, if it is there.
    ///
    /// # Errors
    /// If it is still there.
    fn remove(&mut self, key: &str) -> Result<(), Error>;
}
