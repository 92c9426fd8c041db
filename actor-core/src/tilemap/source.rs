//! The asset that holds the layouts of one file, and the choice of its reader.

use std::sync::Arc;

use super::layout::Layout;
use crate::{AssetFiles, Error, ErrorKind, Loadable};

/// The layouts of a file, in its order.
pub(super) struct Source(pub Vec<Arc<Layout>>);

impl Loadable for Source {
    const NOUN: &'static str = "map";

    #[cfg_attr(
        not(any(feature = "tiled", feature = "ldtk")),
        expect(unused_variables, reason = "there is no reader")
    )]
    fn load(path: &str, files: &mut AssetFiles) -> Result<Self, Error> {
        let extension =
            std::path::Path::new(path).extension().unwrap_or_default().to_ascii_lowercase();
        let cause = match &*extension.to_string_lossy() {
            #[cfg(feature = "tiled")]
            "tmx" | "xml" => return Ok(Self(vec![super::import::tiled::read(path, files)?])),
            #[cfg(not(feature = "tiled"))]
            "tmx" | "xml" => "a Tiled map needs the feature `tiled`",
            #[cfg(feature = "ldtk")]
            "ldtk" => return super::import::ldtk::read(path, files).map(Self),
            #[cfg(not(feature = "ldtk"))]
            "ldtk" => "an LDtk project needs the feature `ldtk`",
            "tmj" | "json" => {
                "a map in JSON is not read: in Tiled choose File > Save As, with the type TMX, and in LDtk give the project \
                 the extension .ldtk"
            }
            "tsx" | "tsj" | "tx" | "tj" => {
                "this is a tileset or a template: load the .tmx map that uses it"
            }
            "world" => "a Tiled world is not read: load each of its .tmx maps",
            "ldtkl" => {
                "this is one level of a project: load the .ldtk file, and choose the level with `area`"
            }
            _ => "a map's file ends in .tmx or .ldtk",
        };
        Err(Error::new(ErrorKind::BadFile, format!("{path}: {cause}")))
    }
}

impl Source {
    pub fn part(&self, name: &str, part: &str) -> Result<&Arc<Layout>, Error> {
        self.0.iter().find(|layout| layout.part == part).ok_or_else(|| {
            let known = Vec::from_iter(self.0.iter().map(|layout| &layout.part).take(32));
            Error::new(ErrorKind::NotFound, format!("{name} has no area {part:?}, only {known:?}"))
        })
    }
}
