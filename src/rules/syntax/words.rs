//! The built-in names.

use crate::board::SpotKind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::rules) enum Word {
    All,
    Any,
    Count,
    Sum,
    Product,
    Min,
    Max,
    Distinct,
    Streak,
    Runs,
    First,
    Last,
    Before,
    Abs,
    Sqrt,
    Bool,
    Dir,
    Label,
    Division,
    /// The type of the spots of a kind.
    Spots(SpotKind),
    Margin,
    Width,
    Height,
    Rows,
    Columns,
    Boxes,
    Windows,
    Geometry(Geometry),
    Shapes,
    Shape,
    Parts,
    Pieces,
    Until,
    RunsAround,
    Group,
    Inside,
    Joins,
    Connectivity(Connectivity),
}

/// A word that takes a few spots, numbers or directions, and looks at the board alone.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::rules) enum Geometry {
    Row,
    Col,
    Cell,
    Corner,
    Neighbours,
    Touching,
    Step,
    Edge,
    Side,
    Between,
    Ray,
    Cells,
    Edges,
    Sides,
    Corners,
    Region,
    Turned,
    Rectangles,
}

impl Geometry {
    /// Whether it gives one number or one spot.
    pub fn gives_one(self) -> bool {
        self.gives_spot() || matches!(self, Self::Row | Self::Col)
    }

    pub fn gives_spot(self) -> bool {
        use Geometry::*;
        matches!(self, Cell | Corner | Step | Edge | Side | Region | Turned)
    }

    /// Whether it gives a list of the spots round one.
    pub fn is_nearby(self) -> bool {
        use Geometry::*;
        matches!(self, Neighbours | Touching | Cells | Edges | Sides | Corners)
    }
}

/// A word that says how some cells or lines hang together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::rules) enum Connectivity {
    Connected,
    Loop,
    Path,
    NoLoop,
}

impl Word {
    #[rustfmt::skip]
    pub(super) const NAMED: [(&str, Self); 67] = {
        use self::Geometry as G;
        use Word::*;
        [
            ("all", All), ("any", Any), ("count", Count), ("sum", Sum), ("product", Product), ("min", Min),
            ("max", Max), ("distinct", Distinct), ("streak", Streak), ("runs", Runs), ("first", First),
            ("last", Last), ("before", Before), ("abs", Abs), ("sqrt", Sqrt),
            ("Bool", Bool), ("Dir", Dir), ("Label", Label), ("Division", Division),
            ("Cell", Spots(SpotKind::Cell)), ("Edge", Spots(SpotKind::Edge)), ("Side", Spots(SpotKind::Side)),
            ("Corner", Spots(SpotKind::Corner)), ("Top", Spots(SpotKind::Top)),
            ("Bottom", Spots(SpotKind::Bottom)), ("Left", Spots(SpotKind::Left)),
            ("Right", Spots(SpotKind::Right)), ("Region", Spots(SpotKind::Region)), ("Margin", Margin),
            ("width", Width), ("height", Height), ("rows", Rows), ("columns", Columns), ("boxes", Boxes),
            ("windows", Windows),
            ("row", Geometry(G::Row)), ("col", Geometry(G::Col)), ("cell", Geometry(G::Cell)),
            ("corner", Geometry(G::Corner)), ("neighbours", Geometry(G::Neighbours)),
            ("neighbors", Geometry(G::Neighbours)), ("touching", Geometry(G::Touching)),
            ("step", Geometry(G::Step)), ("edge", Geometry(G::Edge)), ("side", Geometry(G::Side)),
            ("between", Geometry(G::Between)), ("ray", Geometry(G::Ray)), ("cells", Geometry(G::Cells)),
            ("edges", Geometry(G::Edges)), ("sides", Geometry(G::Sides)), ("corners", Geometry(G::Corners)),
            ("region", Geometry(G::Region)), ("turned", Geometry(G::Turned)),
            ("rectangles", Geometry(G::Rectangles)),
            ("shapes", Shapes), ("shape", Shape), ("parts", Parts), ("pieces", Pieces), ("until", Until),
            ("runs_around", RunsAround), ("group", Group), ("inside", Inside), ("joins", Joins),
            ("connected", Connectivity(self::Connectivity::Connected)), ("loop", Connectivity(self::Connectivity::Loop)),
            ("path", Connectivity(self::Connectivity::Path)), ("no_loop", Connectivity(self::Connectivity::NoLoop)),
        ]
    };

    pub fn needs_grid(self) -> bool {
        use Word::*;
        match self {
            All | Any | Count | Sum | Product | Min | Max | Distinct | Streak | Runs => false,
            First | Last | Before | Abs | Sqrt | Bool | Dir => false,
            Label | Division | Spots(_) | Margin | Width | Height | Rows | Columns => true,
            Boxes | Windows | Geometry(_) | Shapes | Shape | Parts | Pieces => true,
            Until | RunsAround | Group | Inside | Joins | Connectivity(_) => true,
        }
    }

    /// Whether it needs the puzzle's regions.
    pub fn needs_regions(self) -> bool {
        self == Self::Spots(SpotKind::Region) || self == Self::Geometry(Geometry::Region)
    }
}

/// The heuristics that every file of moves has. The first is the default.
pub(in crate::rules) const BUILT_IN_HEURISTICS: [&str; 4] =
    ["auto", "patterns", "landmarks", "none"];
