"""All that a template can use, apart from what its view gives it and what Flask gives every one.

Nothing here may read the database: a view fetches what its page needs before it renders.
"""

from collections.abc import Callable, MutableMapping
from typing import Any

from flask import Flask
from flask.templating import Environment
from flask_babel import Babel

from scorekeeper.games.book import fixed_games
from scorekeeper.games.core.days import day_of
from scorekeeper.games.core.host import other_phones
from scorekeeper.games.digital import seats
from scorekeeper.games.phones import inviting, rematches
from scorekeeper.games.scoring import editing
from scorekeeper.rules import parse_cards
from scorekeeper.rules.examples import example
from scorekeeper.rules.phase_lists import format_list

from .big_screen import lanes
from .core import access, assets, errors, language_switch, responses, urls
from .game import invite
from .lists import links
from .play import coach, fixed, layout, move_log, table_text
from .reference import answers, paper_card, phase_facts, search
from .scoring import (
    adjusting,
    board_rows,
    change_text,
    entry_questions,
    keypad,
    rules_chip,
    sheet_grid,
)
from .story import bg_stats, stakes_text, story_text
from .story import views as story
from .text import box, house_rules, hues, language, nouns, numbers_dates, short_names


def _by_name(*functions: Callable[..., Any]) -> dict[str, Callable[..., Any]]:
    return {function.__name__: function for function in functions}


GLOBALS: dict[str, Any] = {
    # Every page
    **_by_name(
        access.allowed,
        access.offered,
        assets.asset,
        assets.early_script,
        assets.inline_script,
        assets.script,
        assets.styles,
        box.shade,
        errors.no_room_words,
        hues.book_hue,
        hues.hue,
        hues.listed_hue,
        hues.token,
        language.cached_macro,
        language.language,
        language_switch.language_choices,
        nouns.needs_words,
        other_phones,
        responses.form_errors,
        short_names.fitted_name,
        short_names.short_name,
        urls.link_for,
        urls.main_page_url,
        urls.root,
        urls.secure_context,
        urls.this_page,
    ),
    "_": language.translate,
    "release": assets.release(),
    # Invitations and rematches
    **_by_name(
        access.may_start_rematch,
        invite.watch_link,
        inviting.live_code,
        inviting.live_tv_code,
        rematches.staying,
    ),
    # Keeping score
    **_by_name(
        adjusting.can_adjust,
        board_rows.board_rows,
        board_rows.duty,
        board_rows.last_mark,
        change_text.event_words,
        change_text.latest_words,
        change_text.overruled_words,
        editing.can_take_back,
        editing.can_undo,
        entry_questions.doubt_words,
        entry_questions.waiting_words,
        keypad.keys_for,
        keypad.own_for,
        keypad.pad_shape,
        keypad.sheet_for,
        keypad.steps_open_to,
        rules_chip.chip_words,
        sheet_grid.agreed_rows,
        sheet_grid.sheet_rows,
    ),
    "MADE_KEYS": keypad.MADE_KEYS,
    "MISSED_KEYS": keypad.MISSED_KEYS,
    # The digital table
    **_by_name(
        layout.folded,
        layout.hand_cards,
        layout.laid_out,
        layout.nearest_player,
        layout.step_of,
        move_log.latest_moves,
        seats.holders,
        layout.line_of,
        table_text.event_sentence,
        table_text.holder_words,
        table_text.last_turns,
        table_text.level_words,
        table_text.note_words,
        table_text.passing_words,
        table_text.rule_notes,
        table_text.skip_notes,
    ),
    # The lesson and the deal of the day
    **_by_name(coach.coach_lines, fixed.result_words, fixed.words_to_share),
    "result_of_fixed": fixed_games.result_of,
    # The reference and lists of phases
    **_by_name(
        answers.topics,
        example,
        house_rules.box_words,
        house_rules.rules_in_force,
        links.link_values,
        paper_card.agreed_rules,
        parse_cards,
        phase_facts.cards_only,
        phase_facts.drawn_group,
        phase_facts.facts,
    ),
    "MAX_QUESTION": search.MAX_QUESTION,
    # The race
    **_by_name(lanes.lanes),
    # A game's story
    **_by_name(
        bg_stats.bg_stats_link,
        story.top_highlights,
        story_text.headline,
        story_text.occasion,
        story_text.paper_rows,
        story_text.podium,
        story_text.rules_on_paper,
        stakes_text.stakes_words,
        story_text.verdict_words,
    ),
}

FILTERS = _by_name(
    # The game's nouns
    nouns.absence_words,
    nouns.card_words,
    nouns.color_words,
    nouns.entry_mark,
    nouns.error_words,
    nouns.group_words,
    nouns.listed,
    nouns.map_names,
    nouns.phase_words,
    house_rules.variant_words,
    # Numbers and dates
    day_of,
    nouns.ago,
    nouns.ordinal,
    numbers_dates.day,
    numbers_dates.figure,
    numbers_dates.instant,
    numbers_dates.share,
    numbers_dates.signed,
    # Invitations
    invite.qr_code,
    # The reference and lists of phases
    format_list,
    phase_facts.deck_words,
    phase_facts.kind_words,
    phase_facts.odds_words,
)

TESTS = _by_name(phase_facts.quickly_known)


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Every import in a template reads these, and Jinja's own ChainMap adds up to 14% to a page.
        return {**self.globals, **(d or {})}


def init_app(app: Flask) -> None:
    """Before any extension, since the first use of `app.jinja_env` settles its options."""
    app.jinja_environment = _Templates
    # There are only so many templates, and a cache with no bound is a plain dict with no lock.
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "cache_size": -1}
    Babel(app, locale_selector=language.language)
    # After Babel, so that the quicker `_` takes the place of Jinja's.
    app.jinja_env.globals.update(GLOBALS)
    app.jinja_env.filters.update(FILTERS)
    app.jinja_env.tests.update(TESTS)
