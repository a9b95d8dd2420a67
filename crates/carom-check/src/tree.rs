//! The search tree: every state that was kept, as the buttons that lead to it from an earlier one.
//!
//! Only some states have a snapshot. The others are played again from the nearest ancestor that has
//! one, so memory can be traded for time without changing what the search finds.

use carom::{Input, Vec2};
use carom_game::{Game, Recording};

pub type NodeId = u32;
pub const ROOT: NodeId = 0;

pub struct Node {
    pub parent: NodeId,
    /// The steps since the start of the game.
    pub steps: u32,
    /// What was held since the parent.
    pub held: Input,
    /// The middle of the player.
    pub place: Vec2,
    pub snapshot: Option<Box<Game>>,
}

pub struct Tree {
    nodes: Vec<Node>,
    snapshots: usize,
    most_snapshots: usize,
    /// A state gets a snapshot if it would take this many steps to play again.
    pub spacing: u32,
}

impl Tree {
    pub fn new(start: &Game, place: Vec2, snapshot_bytes: usize) -> Self {
        let bodies =
            1 + start.enemies().len() + start.stage().props.len() + start.stage().mechanisms.locks.len();
        let each = size_of::<Game>() + 1024 + 320 * bodies + start.stage().coins.len() / 8;
        let snapshot = Some(Box::new(start.clone()));
        let root = Node { parent: ROOT, steps: 0, held: Input::default(), place, snapshot };
        Self { nodes: vec![root], snapshots: 0, most_snapshots: snapshot_bytes / each, spacing: 8 }
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The memory taken by all but the snapshots.
    pub fn bytes(&self) -> usize {
        self.nodes.len() * size_of::<Node>()
    }

    pub fn add(&mut self, node: Node) -> NodeId {
        self.snapshots += usize::from(node.snapshot.is_some());
        self.nodes.push(node);
        while self.snapshots > self.most_snapshots {
            self.thin_out();
        }
        (self.nodes.len() - 1) as NodeId
    }

    fn thin_out(&mut self) {
        self.spacing = self.spacing.saturating_add(self.spacing / 2);
        // For each node, the step of the snapshot that it would be played from.
        let mut anchors = vec![0];
        for node in &mut self.nodes[1..] {
            let anchor = anchors[node.parent as usize];
            if node.steps - anchor < self.spacing && node.snapshot.take().is_some() {
                self.snapshots -= 1;
            }
            anchors.push(if node.snapshot.is_some() { node.steps } else { anchor });
        }
    }

    /// The state at a node, and how many steps it took to get it back.
    pub fn restore(&self, id: NodeId) -> carom::Result<(Game, u32)> {
        let (mut path, mut node) = (Vec::new(), self.node(id));
        let mut game = loop {
            if let Some(game) = &node.snapshot {
                break Game::clone(game);
            }
            path.push(node);
            node = self.node(node.parent);
        };
        path.iter().rev().try_for_each(|node| node.play(&mut game))?;
        Ok((game, self.node(id).steps - node.steps))
    }

    /// A node and its ancestors, without the root.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| Some(self.node(id).parent)).take_while(|&id| id != ROOT)
    }

    pub fn inputs_to(&self, id: NodeId) -> Recording {
        let mut recording = Recording::default();
        for node in Vec::from_iter(self.lineage(id)).into_iter().rev().map(|id| self.node(id)) {
            (self.node(node.parent).steps..node.steps).for_each(|_| recording.push(node.held));
        }
        recording
    }
}

impl Node {
    /// Takes a game from the parent's state to this one.
    pub fn play(&self, game: &mut Game) -> carom::Result<()> {
        (game.steps()..self.steps.into()).try_for_each(|_| game.step(self.held))
    }
}
