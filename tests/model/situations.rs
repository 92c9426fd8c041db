//! Situations that the programs must reach, and that a trace does not show plainly. The model notes each as it meets
//! it. The runtime has met it too if the two traces are equal.

use std::cell::RefCell;
use std::collections::HashSet;

macro_rules! situations {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Situation { $($(#[$doc])* $name,)* }

        pub const SITUATIONS: &[Situation] = &[$(Situation::$name,)*];
    };
}

situations! {
    SeveralAnswer,
    SwitchSkipsAnswer,
    /// One answer switches off, destroys or detaches an object that was to answer later.
    AnswerStopsLaterAnswer,

    SeveralListenersHear,
    SubscribedTwice,
    /// A second subscription reaches an object in one `publish`, such as its own and its actor's.
    ReachedTwice,
    SubscribedDuringPublish,
    UnsubscribedDuringPublish,
    ListenerWentBeforePublish,
    ActorSubscriptionCoversComponent,
    ComponentPublishesForActor,
    EndingSourceHasListener,
    UndeclaredPublish,
    SubscriptionCrossesLevels,
    SubscriptionLosesOneEndWithLevel,

    ListenToUnfitSource,
    FollowedSourceIsHeard,
    FollowedSourceLeavesField,
    /// The source leaves the field, and a call of `subscribe` or another `#[listen]` keeps the subscription going.
    SubscriptionOutlastsField,
    UnsubscribedFromFollowedSource,

    RefreshFillsEmptyField,
    RefreshReplacesStaleField,
    RefreshEmptiesStaleField,
    RefreshGrowsList,
    RefreshShrinksList,
    RefreshKeepsActorThatLostTag,
    RefreshByTag,
    RefreshByType,
    RefreshOnActor,
    RefreshOnFieldComponent,
    RefreshOnAttachedComponent,

    PostponedDestroy,
    PostponedDetach,
    PostponedDetachIsRefused,
    PostponedDetachWaitsForDependent,
    PostponedObjectHasGone,

    CancelTimersFindsSome,
    InterfaceCallGoesToComponent,
    InterfaceCallIgnoresSwitch,
}

thread_local! {
    static REACHED: RefCell<HashSet<Situation>> = RefCell::default();
}

impl Situation {
    pub fn note(self) {
        REACHED.with_borrow_mut(|reached| reached.insert(self));
    }

    pub fn note_if(self, is_reached: bool) {
        if is_reached {
            self.note();
        }
    }
}

/// Returns what has been noted since the last call.
pub fn take_reached() -> HashSet<Situation> {
    REACHED.take()
}
