//! General containers that the world's subjects keep their state in.

pub(crate) mod bit_set;
pub(crate) mod capacity;
pub(crate) mod clone_fields;
pub(crate) mod erased_vec;
pub(crate) mod id_list;
pub(crate) mod id_map;
#[cfg(feature = "serde")]
pub(crate) mod intern;
pub(crate) mod min_heap;
mod row_stamps;
pub(crate) mod sort;
pub(crate) mod spare_lists;
pub(crate) mod sparse_set;
pub(crate) mod stamp;
pub(crate) mod static_map;
pub(crate) mod tracked;
pub(crate) mod type_index;
pub(crate) mod type_map;
