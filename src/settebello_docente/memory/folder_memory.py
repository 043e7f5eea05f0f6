"""A results folder as the next grading finds it: its settings, its lists and its class."""

from dataclasses import replace
from datetime import date
from pathlib import Path

from settebello.console import console
from settebello.errors import UserError
from settebello.exercises import Exercise
from settebello.tables import Table
from settebello.text import one_line
from settebello_docente.grading.profiles import TermsOf
from settebello_docente.grading.results import Results, StudentResult
from settebello_docente.grading.settings import (
    FIRST_RULES,
    Rules,
    Settings,
    profiles_from,
    read_settings,
)
from settebello_docente.memory.arrivals import Arrivals, Plan
from settebello_docente.memory.carrying import whole_class
from settebello_docente.memory.changes import Change, changes
from settebello_docente.memory.history import DamagedHistory, History, read_history, write_history
from settebello_docente.memory.recognition import is_another_class, with_work
from settebello_docente.memory.requests import CLASS, ROSTER, SETTINGS, WORKSHEET, Requests
from settebello_docente.memory.standing_overrides import placed, require_same_scale, with_overrides
from settebello_docente.memory.store import Memory, copy_of, place_of, read_memory, write_memory
from settebello_docente.reports.folder import HISTORY_FILE, MEMORY_FOLDER, OutputFolder
from settebello_docente.reports.wording import count
from settebello_docente.roster.lookup import NameLookup
from settebello_docente.roster.overrides import OverrideRow
from settebello_docente.roster.profiles import names_a_profile
from settebello_docente.roster.records import ClassRecords
from settebello_docente.submissions.collection import in_register_order
from settebello_docente.submissions.model import Entry
from settebello_docente.submissions.reader import Reader

_LISTS = {ROSTER: "l'elenco", WORKSHEET: "il foglio di Moodle"}
# A source that no batch has, so that none withdraws its students.
_ELSEWHERE = "?/.."


class FolderMemory:
    def __init__(self, folder: OutputFolder, requests: Requests) -> None:
        self._folder, self._requests, self._earlier = folder, requests, folder.earlier
        stored = read_memory(folder.path) if folder.results.exists() else None
        self._memory = stored or Memory()
        self._lists: dict[str, Path] = {}
        self._given: dict[str, Path | None] = {}
        self._starts_over = CLASS in requests.forget
        self._plan = Plan()
        self._chosen: dict[str, OverrideRow] = {}
        self._confirmed: list[str] = []
        self._notes: list[str] = []
        # Told after the marks, which would scroll them away.
        self._warnings: list[str] = []
        if folder.results.exists() and not self._earlier:
            self._notes.append(
                f"{folder.results} è danneggiato: lo metto da parte e riparto da queste consegne, "
                "senza le impostazioni e i voti di prima."
            )
        # The first release stored no digests, and had no memory to lose.
        earlier = self._earlier.students if self._earlier else ()
        self._is_lost = not stored and any(student.work_digest for student in earlier)
        if self._is_lost:
            self._memory.fonti = {student.student: _ELSEWHERE for student in with_work(earlier)}
        self._history, self._has_damaged_history = History(), False
        if folder.results.exists():
            self._recall_history()

    def _recall_history(self) -> None:
        try:
            self._history = read_history(self._folder.path / HISTORY_FILE)
        except DamagedHistory as error:
            self._has_damaged_history = True
            self._notes.append(f"{error}: lo metto da parte, e i progressi ripartono da qui.")
        if self._earlier and not self._history.compiti:  # the first release kept none
            self._history.record(self._earlier, self._earlier.date or date.today())

    def tell(self) -> None:
        """Print the notes gathered so far."""
        for note in self._notes:
            console().print(one_line(note), soft_wrap=True)
        self._notes.clear()

    def settings(self, path: Path | None, exercise: Exercise) -> Settings:
        forgets = SETTINGS in self._requests.forget
        stored = self._earlier.settings if self._earlier and not forgets else Settings()
        if self._earlier and self._earlier.settings.rules == FIRST_RULES:
            stored = replace(stored, rules=FIRST_RULES)  # only --nuove-regole asks for the new
        if self._earlier and not forgets:
            profiles = Table(self._folder.path / MEMORY_FOLDER, self._memory.profili, "profili.")
            stored = replace(stored, profiles=profiles_from(profiles))
        settings = read_settings(path, stored.rules) if path else stored
        self._memory.profili = {name: own.values for name, own in settings.profiles.items()}
        if self._requests.new_rules:
            settings = replace(settings, rules=Rules())
        settings = replace(
            settings, up_to=self._up_to(settings if path else None, stored, exercise)
        )
        is_usual = replace(settings, rules=Rules(), up_to="") == Settings()
        if not path and (settings.profiles or not is_usual):
            self._notes.append(
                "Uso le impostazioni dell'ultima correzione. Per cambiarle: --impostazioni FILE, "
                "oppure --dimentica impostazioni."
            )
        if self._earlier and settings != self._earlier.settings:
            self._notes.append("Le impostazioni sono cambiate, e valgono per tutta la classe.")
        if self._earlier and settings.rules == stored.rules != Rules():
            which = "della versione precedente" if settings.rules == FIRST_RULES else "già scelte"
            self._notes.append(
                f"Questa cartella tiene le regole {which}, così i voti non cambiano. "
                "Per passare a quelle nuove: --nuove-regole."
            )
        return settings

    def _up_to(self, given: Settings | None, stored: Settings, exercise: Exercise) -> str:
        """New settings that do not say how far must not quietly assign the whole exercise."""
        chosen = self._requests.up_to or (given.up_to if given else "")
        assigned = exercise.up_to(chosen or stored.up_to)
        if assigned.later:
            again = "" if chosen else ", come l'ultima volta"
            self._notes.append(
                f"Correggo fino al livello {assigned.level_names[-1]}{again}. "
                f"Per tutto l'esercizio: --fino-a {assigned.later[-1].name}."
            )
        return assigned.level_names[-1] if assigned.later or exercise.later else ""

    def records(self, settings: Settings, roster: Path | None, sheet: Path | None) -> ClassRecords:
        self._given = {ROSTER: roster, WORKSHEET: sheet}
        if self._is_lost and not self._starts_over:
            self._notes.append(
                f"{self._folder.path / MEMORY_FOLDER} manca o è danneggiata: tengo tutti gli "
                "studenti, ma non ricordo più elenco, foglio di Moodle, profili e riconsegne."
            )
        for name, given in self._given.items():
            if given:
                self._memory.liste[name] = place_of(given, self._folder.path)
            elif name in self._requests.forget or self._starts_over:
                self._memory.liste.pop(name, None)
        self._lists = {
            name: path for name, given in self._given.items() if (path := given or self._list(name))
        }
        lists = self._lists.get(ROSTER), self._lists.get(WORKSHEET)
        records = ClassRecords(self._folder.path, settings, *lists)
        self._check_profiles(records, settings)
        return records

    def _check_profiles(self, records: ClassRecords, settings: Settings) -> None:
        """Nobody loses a profile in silence. Yet an old roster's column may mean something else."""
        people = [person for person in records.people if names_a_profile(person)]
        had_some = self._earlier and any(student.terms for student in self._earlier.students)
        self._warnings = []
        if people and not settings.profiles:
            problem = (
                f"{self._lists[ROSTER]}, riga {people[0].line}: il profilo «{people[0].profile}» "
                "non è nelle impostazioni, che non ne hanno. Descrivilo sotto [profili.NOME] e "
                "ripeti con --impostazioni FILE"
            )
            if had_some and not self._starts_over:
                raise UserError(
                    f"{problem}, oppure svuota la colonna. Non ho cambiato nessun voto."
                )
            self._warnings = [f"Attenzione: {problem}. Per ora tutti sono valutati come la classe."]
        elif settings.profiles or had_some:
            self._notes.append(f"Studenti con un profilo nell'elenco: {len(people)}.")

    def _require_profiles(self, earlier: list[StudentResult], records: ClassRecords) -> None:
        """Only an emptied cell, or --dimentica, takes a profile away: not just any other roster."""
        is_stated = any(person.profile is not None for person in records.people)
        is_forgotten = {ROSTER, SETTINGS} & {*self._requests.forget}
        if any(student.terms for student in earlier) and not (is_stated or is_forgotten):
            raise UserError(
                "Alcuni studenti avevano un profilo, ma ora manca un elenco con la colonna "
                "Profilo. Ripeti con --elenco FILE; per togliere i profili lascia vuota quella "
                "colonna. Non ho cambiato nessun voto."
            )

    def _list(self, name: str) -> Path | None:
        """The teacher's own file while it is there, so that edits to it count."""
        if name not in self._memory.liste:
            return None
        original = (self._folder.path / self._memory.liste[name]).resolve()
        copy = copy_of(self._folder.path, name)
        if not (original.is_file() or copy.is_file()):
            raise UserError(f"Non trovo più {original}: usa --{name} FILE, o --dimentica {name}.")
        self._notes.append(
            f"Uso {_LISTS[name]} dell'ultima correzione "
            f"({original}{'' if original.is_file() else ', nella copia che ho tenuto'}). "
            f"Per cambiare: --{name} FILE, oppure --dimentica {name}."
        )
        return original if original.is_file() else copy

    def is_another_class(self, entries: list[Entry], reader: Reader, records: ClassRecords) -> bool:
        """If so it forgets the class, and the records must be read again."""
        if not self._earlier or self._starts_over or self._requests.only_add:
            return False
        earlier = list(self._earlier.students)
        listed = [person.label for person in records.people]
        known = NameLookup(student.student for student in earlier)
        # A roster that holds this class vouches for its other pupils too.
        shared = sum(bool(known.same(name) or known.partly(name)) for name in listed)
        vouched = listed if 2 * shared >= len(with_work(earlier)) else []
        strange_list = len(listed) > 1 and not shared
        if not is_another_class(
            entries, earlier, reader, vouched, few_may_be_late=not strange_list
        ):
            return False
        some = ", ".join(student.student for student in earlier[:3]) + "…" * (len(earlier) > 3)
        seems = f"Queste consegne sembrano di un'altra classe: in «{self._folder.path}» c'è {some}"
        if records.override_rows:
            raise UserError(
                f"{seems}, con i tuoi ritocchi. Scegli un'altra cartella con --uscita; se invece "
                "sono della stessa classe, ripeti con --aggiungi."
            )
        self._starts_over = True
        self._notes.append(f"{seems}. Non mescolo le due classi, né uso le liste della prima.")
        return True

    def admit(
        self, entries: list[Entry], source: Path, reader: Reader, records: ClassRecords
    ) -> list[Entry]:
        """The entries to grade, under the names that the results will show."""
        earlier = list(self._earlier.students) if self._earlier and not self._starts_over else []
        self._require_profiles(earlier, records)
        if self._starts_over:
            self._memory = Memory(self._memory.liste, profili=self._memory.profili)
            self._history = History()
        removed = _named(self._requests.remove, [s.student for s in earlier], "--togli")
        staying = [student for student in earlier if student.student not in removed]
        for name in removed:
            self._memory.superate.pop(name, None)
            self._history.forget(name)
        here, sources = place_of(source, self._folder.path), self._memory.fonti
        elsewhere = [s for s in with_work(staying) if sources.get(s.student) != here]
        entries = records.identify(entries, reader, elsewhere)
        arrivals = Arrivals(staying, self._memory, here, reader)
        keep_absent = not (records.people or {ROSTER, WORKSHEET} & {*self._requests.forget})
        plan = self._plan = arrivals.plan(
            entries, keep_absent=keep_absent, only_add=self._requests.only_add
        )
        plan.before |= {s.student: s for s in earlier if s.student in {*removed} & {*plan.names}}
        for entry in plan.entries:
            if entry.items and entry.student in removed:
                plan.notes.append(f"{entry.student} resta: togli «{entry.origin}» dalle consegne.")
        if self._requests.confirm:
            self._confirmed = _named(self._requests.confirm, plan.names, "--conferma")
        rows = records.override_rows
        self._chosen = placed(rows, plan, earlier, self._memory.fonti, self._confirmed)
        return in_register_order(plan.entries)

    def compare_only(self) -> None:
        """For a class that is kept elsewhere, as in an nbgrader course: nobody is carried over."""
        if self._earlier:
            self._plan.before = {student.student: student for student in self._earlier.students}

    @property
    def continues(self) -> bool:
        return not self._starts_over

    @property
    def keeps_others(self) -> bool:
        return any(student.work_digest for student in self._plan.kept)

    def merge(self, fresh: Results, terms_of: TermsOf) -> tuple[Results, list[Change]]:
        """The whole class, and how its marks differ from the folder's."""
        earlier, plan = None if self._starts_over else self._earlier, self._plan
        results = whole_class(fresh, earlier, plan, terms_of) if earlier else fresh
        results = with_overrides(results, self._chosen, plan, self._confirmed)
        if earlier:
            require_same_scale(earlier, results, self._chosen, plan, self._confirmed)
        found = changes(earlier, results, plan.before) if earlier else []
        day = earlier.date if earlier and earlier.date and not found else date.today()
        if others := len(with_work(plan.kept)):
            kept = count(others, "studente corretto prima", "studenti corretti prima")
            self._notes.append(f"Resta nei risultati chi non è in queste consegne: {kept}.")
            if added := [c.after.student for c in found if c.after and not c.before]:
                self._notes.append(
                    f"Ho aggiunto alla classe: {', '.join(added)}. Chi è di un'altra classe si "
                    "toglie con --togli NOME, e si corregge con un'altra --uscita."
                )
        self._notes += plan.notes + self._warnings
        return replace(results, date=day), found

    def save(self, results: Results) -> None:
        if self._has_damaged_history:
            self._folder.keep_copy(self._folder.path / HISTORY_FILE)
        if self._starts_over and self._earlier:
            kept = self._folder.keep_class()
            self._notes.append(
                f"I risultati precedenti sono, interi, in {kept}. Se la classe era la stessa, "
                f'ripeti con --aggiungi --uscita "{kept}".'
            )
        write_memory(self._folder.path, self._memory, self._lists)
        self._history.rename(self._plan.before)
        self._history.record(results, date.today())
        write_history(self._folder.path / HISTORY_FILE, self._history)


def _named(typed: tuple[str, ...], students: list[str], option: str) -> list[str]:
    lookup = NameLookup(students if typed else ())
    chosen = []
    for name in typed:
        found = lookup.exactly(name) or lookup.reordered(name)
        if len(found) != 1:
            raise UserError(f"{option}: «{name}» non è uno studente. Scrivilo come nel registro.")
        chosen.append(students[min(found)])
    return chosen
