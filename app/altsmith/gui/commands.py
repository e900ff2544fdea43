"""Every command, with its menu and keys. The menus, the buttons and the F1 list are all made from these."""

from collections.abc import Iterator

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

CANDIDATE_KEYS = 9


class Commands(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.menus: list[QMenu] = []
        self.for_writing, self.for_listening = QActionGroup(self), QActionGroup(self)
        for group in self.for_writing, self.for_listening:
            group.setExclusive(False)
        self._file_menu()
        self._edit_menu()
        self._picture_menu()
        self._style_menu()
        self._go_menu()
        self._listen_menu()
        self._help_menu()
        moves = self.next, self.previous, self.next_missing, self.next_draft, self.next_heard, self.previous_heard
        for action in *moves, self.undo, self.redo:
            action.setAutoRepeat(True)

    def shown(self) -> Iterator[tuple[QMenu, list[QAction]]]:
        """The menus of the present mode, with their commands."""
        for menu in self.menus:
            if menu.menuAction().isVisible():
                listed = [action for inner in [menu, *menu.findChildren(QMenu)] for action in inner.actions()]
                yield menu, [action for action in listed if action.isVisible() and action.parent() is self]

    def _file_menu(self) -> None:
        menu, writing = self._menu(self.tr("&File")), self.for_writing
        self.open = self._add(menu, self.tr("&Open Pictures or Documents…"), "Ctrl+O")
        self.open_folder = self._add(menu, self.tr("Open a &Folder…"), "Ctrl+Shift+O")
        self.paste = self._add(menu, self.tr("&Paste a Picture"), "Ctrl+V")
        self.capture = self._add(menu, self.tr("Capture the Scree&n"), "Ctrl+G")
        menu.addSeparator()
        self.save = self._add(menu, self.tr("S&ave into the Files"), "Ctrl+S", group=writing)
        self.undo_save = self._add(menu, self.tr("&Undo the Last Save"), "Shift+F9", group=writing)
        self.export_csv = self._add(menu, self.tr("Export the List as &CSV…"), "Ctrl+E", group=writing)
        self.export_json = self._add(menu, self.tr("Export the List as &JSON…"), "Ctrl+Shift+E", group=writing)
        menu.addSeparator()
        self.listening_mode = self._add(menu, self.tr("&Listening Mode"), "Ctrl+L")
        self.listening_mode.setCheckable(True)
        self.settings = self._add(menu, self.tr("&Settings…"), "Ctrl+,")
        self.settings.setMenuRole(QAction.MenuRole.PreferencesRole)
        self.install = self._add(menu, self.tr("&Install the Model…"))
        menu.addSeparator()
        self.quit = self._add(menu, self.tr("&Quit"), "Ctrl+Q")
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)

    def _edit_menu(self) -> None:
        menu = self._menu(self.tr("&Edit"), self.for_writing)
        self.undo = self._add(menu, self.tr("&Undo"), "Ctrl+Z")
        self.redo = self._add(menu, self.tr("&Redo"), "Ctrl+Shift+Z", "Ctrl+Y")
        menu.addSeparator()
        self.copy_text = self._add(menu, self.tr("Copy as &Text"), "Ctrl+Shift+C")
        self.copy_html = self._add(menu, self.tr("Copy as &HTML"), "Ctrl+Shift+H")
        self.copy_markdown = self._add(menu, self.tr("Copy as &Markdown"), "Ctrl+Shift+M")
        self.copy_answer = self._add(menu, self.tr("Copy the A&nswer"), "Ctrl+Shift+A")
        menu.addSeparator()
        self.remove = self._add(menu, self.tr("Remove This &Picture from the List"), "Ctrl+W")
        self.remove_shown = self._add(menu, self.tr("Remove &All Shown Pictures"))
        self.restore = self._add(menu, self.tr("&Bring Back the Last Removed"), "Ctrl+Shift+T")
        self.forget = self._add(menu, self.tr("&Forget Removed Pictures…"))

    def _picture_menu(self) -> None:
        menu = self._menu(self.tr("&Picture"), self.for_writing)
        self.approve = self._add(menu, self.tr("&Approve and Go On"), "Ctrl+Return", "Ctrl+Enter")
        self.toggle_approval = self._add(
            menu, self.tr("Approve or &Withdraw Approval"), "Ctrl+Shift+Return", "Ctrl+Shift+Enter"
        )
        self.decorative = self._add(menu, self.tr("&Decorative"), "Ctrl+D")
        self.decorative.setCheckable(True)
        menu.addSeparator()
        self.redraft = self._add(menu, self.tr("D&raft Again"), "Ctrl+R")
        self.draft_long = self._add(menu, self.tr("Draft the &Long Description"), "Ctrl+Shift+R")
        candidates = menu.addMenu(self.tr("Use a &Candidate"))
        self.use_candidate = [
            self._add(
                candidates, self.tr("Use Candidate &{rank}").format(rank=rank), f"Ctrl+{rank}", group=self.for_writing
            )
            for rank in range(1, CANDIDATE_KEYS + 1)
        ]
        menu.addSeparator()
        self.say_surroundings = self._add(menu, self.tr("Say the Surroundin&gs"), "F4")
        self.read_text = self._add(menu, self.tr("Read All &Text"), "Ctrl+T")
        self.say_findings = self._add(menu, self.tr("Say the &Findings"), "F7")
        self.dismiss_finding = self._add(menu, self.tr("D&ismiss the Selected Finding"), "Shift+F7")
        self.remove_doubts = self._add(menu, self.tr("Remove the U&nsure Words"), "F8")
        self.restore_findings = self._add(menu, self.tr("&Bring Back Dismissed Findings"))
        menu.addSeparator()
        self.describe_all = self._add(menu, self.tr("Describe All or &Stop"), "Ctrl+B")
        self.redraft_all = self._add(menu, self.tr("Redraft All &Unapproved"), "Ctrl+Shift+B")
        self.report = self._add(menu, self.tr("Say Counts and &Progress"), "Ctrl+I")
        self.locate = self._add(menu, self.tr("Locate a &Moved File…"))

    def _style_menu(self) -> None:
        menu = self._menu(self.tr("&Style"), self.for_writing)
        self.save_preset = self._add(menu, self.tr("&Save as a Preset…"), "Ctrl+Shift+S")
        self.delete_preset = self._add(menu, self.tr("&Delete This Preset…"))
        self.import_presets = self._add(menu, self.tr("&Import Presets…"))
        self.export_preset = self._add(menu, self.tr("&Export This Preset…"))
        self.export_presets = self._add(menu, self.tr("Export &All My Presets…"))
        menu.addSeparator()
        self.edit_limits = self._add(menu, self.tr("Edit Platform &Limits…"))

    def _go_menu(self) -> None:
        menu = self._menu(self.tr("&Go"), self.for_writing)
        self.next = self._add(menu, self.tr("&Next Picture"), "Ctrl+PgDown")
        self.previous = self._add(menu, self.tr("&Previous Picture"), "Ctrl+PgUp")
        self.next_missing = self._add(menu, self.tr("Next &Without Alt Text"), "Ctrl+N")
        self.next_draft = self._add(menu, self.tr("Next Draft to Rev&iew"), "Ctrl+Shift+N")
        menu.addSeparator()
        self.go_search = self._add(menu, self.tr("&Search"), "Ctrl+F")
        self.go_filter = self._add(menu, self.tr("&Filter"), "Ctrl+Shift+F")
        self.go_list = self._add(menu, self.tr("Picture &List"), "Alt+L")
        self.go_alt_text = self._add(menu, self.tr("&Alt Text"), "Alt+A")
        self.go_checks = self._add(menu, self.tr("Chec&ks"), "Alt+K")
        self.go_long = self._add(menu, self.tr("L&ong Description"), "Alt+O")
        self.go_preset = self._add(menu, self.tr("P&reset"), "Alt+R")
        self.go_verbosity = self._add(menu, self.tr("&Verbosity"), "Alt+V")
        self.go_detail = self._add(menu, self.tr("&Detail"), "Alt+D")
        self.go_vocabulary = self._add(menu, self.tr("Voca&bulary"), "Alt+B")
        self.go_example = self._add(menu, self.tr("E&xample Captions"), "Alt+X")
        self.go_more = self._add(menu, self.tr("&More: Tense, Nouns and Character Cap"), "Alt+M")
        self.go_nouns = self._add(menu, self.tr("No&uns"), "Alt+U")
        self.go_platform = self._add(menu, self.tr("Pla&tform"), "Alt+T")
        self.go_cap = self._add(menu, self.tr("C&haracter Cap"), "Alt+Y")
        self.go_mention = self._add(menu, self.tr("M&ention"), "Alt+I")
        self.go_candidates = self._add(menu, self.tr("&Candidates"), "Alt+C")
        self.go_question = self._add(menu, self.tr("Ask a &Question"), "Alt+Q")

    def _listen_menu(self) -> None:
        menu = self._menu(self.tr("Liste&n"), self.for_listening)
        self.longer = self._add(menu, self.tr("&Longer"), "L")
        self.shorter = self._add(menu, self.tr("&Shorter"), "S")
        self.repeat = self._add(menu, self.tr("&Repeat"), "R")
        self.authors_text = self._add(menu, self.tr("&Author's Text or Description"), "A")
        self.hear_text = self._add(menu, self.tr("Read All &Text"), "T")
        self.ask_heard = self._add(menu, self.tr("Ask a &Question"), "Q", "Alt+Q")
        self.copy_heard = self._add(menu, self.tr("&Copy"), "C")
        self.next_heard = self._add(menu, self.tr("&Next Picture"), "N")
        self.previous_heard = self._add(menu, self.tr("&Previous Picture"), "P")
        self.go_description = self._add(menu, self.tr("Go to the &Description"), "D")

    def _help_menu(self) -> None:
        menu = self._menu(self.tr("&Help"))
        self.keys = self._add(menu, self.tr("&Keys and Commands"), "F1")
        self.messages = self._add(menu, self.tr("Recent &Messages"), "F2")
        self.about = self._add(menu, self.tr("&About Altsmith"))
        self.about.setMenuRole(QAction.MenuRole.AboutRole)

    def _menu(self, title: str, group: QActionGroup | None = None) -> QMenu:
        menu = QMenu(title, self._window)
        if group:
            group.addAction(menu.menuAction())
        self.menus.append(menu)
        return menu

    def _add(self, menu: QMenu, text: str, *keys: str, group: QActionGroup | None = None) -> QAction:
        action = QAction(text, self)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setAutoRepeat(False)  # a held key would approve or remove pictures unseen
        action.setMenuRole(QAction.MenuRole.NoRole)  # macOS would guess one from the words
        action.setActionGroup(group or menu.menuAction().actionGroup())
        menu.addAction(action)
        return action


def name_of(action: QAction) -> str:
    return action.text().replace("&", "").removesuffix("…")


def key_of(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
