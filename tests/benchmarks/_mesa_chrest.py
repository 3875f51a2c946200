"""CHREST in plain Python, for the Mesa baseline. A pattern is a tuple of items; times are in ms."""

from collections import Counter


class Node:
    def __init__(self, test=(), contents=(), image=()):
        self.test, self.contents, self.image = test, contents, image
        self.children = {}  # by the first item of their test, newest first
        self.productions = {}
        self.has_end_marker = False


class Chrest:
    def __init__(self, costs):
        self.costs = costs
        self.root = Node()
        self.stages = Counter()
        self.clock = 0
        self.visual_nodes = 1

    def recognise(self, pattern):
        node = self.root
        while pattern:
            for child in node.children.get(pattern[0], ()):
                if pattern[: len(child.test)] == child.test:
                    node, pattern = child, pattern[len(child.test) :]
                    break
            else:
                break
        return node

    def add_child(self, parent, test):
        contents = parent.contents + test
        child = Node(test, contents, () if parent is self.root else contents)
        parent.children.setdefault(test[0], []).insert(0, child)
        self.visual_nodes += 1
        self.clock += self.costs.discrimination_ms

    def learn(self, node, pattern):
        if node is self.root or pattern[: len(node.image)] != node.image:
            self.discriminate(node, pattern[len(node.contents) :])
        elif node.image != pattern:
            item = pattern[len(node.image)]
            if item in self.root.children:
                node.image += (item,)
                self.clock += self.costs.familiarisation_ms
            else:
                self.add_child(self.root, (item,))

    def discriminate(self, node, rest):
        if rest:
            test = self.recognise(rest)
            if test is self.root:
                self.add_child(self.root, rest[:1])
            else:
                self.add_child(node, test.contents)
        elif not self.root.has_end_marker:
            self.root.has_end_marker = True
            self.visual_nodes += 1
        elif not node.has_end_marker:
            node.has_end_marker = True
            self.visual_nodes += 1
            self.clock += self.costs.discrimination_ms

    def associate(self, pattern, action, now):
        if self.clock > now:
            return
        self.clock, node = now, self.recognise(pattern)
        fits = node is not self.root and pattern[: len(node.image)] == node.image
        if not fits or action in node.productions:
            self.learn(node, pattern)
        elif self.stages[action] < 2:
            costs = self.costs.discrimination_ms, self.costs.familiarisation_ms
            self.clock += costs[self.stages[action]]
            self.stages[action] += 1
        elif node.image != pattern:
            self.learn(node, pattern)
        else:
            node.productions[action] = 0.0
            self.clock += self.costs.add_production_ms

    def reinforce(self, pattern, action, credit):
        node = self.recognise(pattern)
        if node.contents == pattern and action in node.productions:
            node.productions[action] += credit
