"""A lecturer at the editor, who has only a mouse and prose."""

from unittest import mock

from PySide6.QtWidgets import QFileDialog


class Author:
    def __init__(self, user):
        self.user, self.writing = user, user.writing
        self.history, self.panel = self.writing.editor.history, self.writing.editor.panel
        self.form = self.panel.form

    @property
    def titles(self):
        return [part.step.title for part in self.history.draft.parts]

    def _change(self, act):
        before = self.history.draft
        act()
        self.user.wait(lambda: self.history.draft is not before or self.user.message)

    def settings(self):
        self.user.click(self.panel.tabs, self.panel.tabs.tabRect(1).center())

    def write(self, title="", words=""):
        for box, text in ((self.form.title, title), (self.form.words, words)):
            if text:
                self.user.type(box, text)

    def add_screen(self, title="", words=""):
        self._change(lambda: self.user.click(self.panel.add))
        self.write(title, words)

    def use_screen(self):
        self._change(lambda: self.user.click(self.form.use_screen))

    def add_words(self, title, words=""):
        self.user.click(self.panel.add_words)
        self.write(title, words)

    def add_picture(self, path):
        with mock.patch.object(QFileDialog, "getOpenFileName", return_value=(str(path), "")):
            self._change(lambda: self.user.click(self.panel.add_picture))

    def add(self, what):
        (action,) = [each for each in self.form.additions if each.text().startswith(what)]
        action.trigger()

    def select(self, place):
        steps = self.panel.list
        steps.scrollToItem(steps.item(place))
        self.user.click(steps.viewport(), steps.visualItemRect(steps.item(place)).center())
        self.user.wait(lambda: not self.user.lessons.steps.due)
        return self.user.settle()

    def save(self, path, command="Save"):
        (action,) = [each for each in self.panel.saving.actions() if each.text() == command]
        with mock.patch.object(QFileDialog, "getSaveFileName", return_value=(str(path), "")):
            action.trigger()
            self.user.wait(lambda: self.user.status == f"Saved to {path}" or self.user.message)
        return path.read_text("utf-8")
