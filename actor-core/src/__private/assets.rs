//! The macro [`assets!`](crate::assets!).

/// Sets the folder that the paths of assets and level files start from. Call it once, before loading any.
///
/// ```
/// actor_core::assets!("src/assets");
/// ```
///
/// The folder is given from that of the crate's `Cargo.toml`.
///
/// | Where the game runs | The root is |
/// |---|---|
/// | Shipped | The folder of the same name, here `assets`, beside the program |
/// | In development, where there is none beside the program | The folder itself, whatever the working directory |
/// | In a browser, or anywhere with `assets!("src/assets", embed)` | A copy inside the program |
///
/// The copy has every file whose name does not start with a dot. Cargo rebuilds it when one of those changes, but
/// notices a new file only when the crate is next rebuilt.
#[macro_export]
macro_rules! assets {
    ($folder:literal) => {{
        #[cfg(target_family = "wasm")]
        $crate::assets!($folder, embed);
        #[cfg(not(target_family = "wasm"))]
        $crate::__private::find_assets(::std::env!("CARGO_MANIFEST_DIR"), $folder);
    }};
    ($folder:literal, embed) => {
        $crate::__private::embed_assets($crate::__private::folder_contents!($folder))
    };
}
