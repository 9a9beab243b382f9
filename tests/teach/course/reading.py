"""The course as the tests read it. Nothing is prepared until a test asks for it."""

import json
import subprocess
from functools import cache

from id3core.teach.course.contents import HEADINGS, drafts, prepared
from id3core.teach.course.player import WEB
from tests.printed import text_of
from tests.programs import program

PARTS = [heading["id"] for heading in HEADINGS]
_LOOK_UP = f"""
import {{ readFileSync }} from "node:fs";
import {{ feedbackFor }} from "{(WEB / "look_up.mjs").as_uri()}";
const asked = JSON.parse(readFileSync(0, "utf8"));
const found = asked.map(([question, texts]) => texts.map((text) => feedbackFor(question, text)));
console.log(JSON.stringify(found));
"""


def screens():
    return [screen for part in PARTS for screen in prepared(part)["screens"]]


@cache
def questions():
    return {each["id"]: each for screen in screens() for each in screen["questions"]}


@cache
def question_drafts():
    return {each.id: each for part in PARTS for screen in drafts(part) for each in screen.questions}


def words(html):
    return text_of(html).replace("\N{NO-BREAK SPACE}", " ")


def looked_up(typed):
    """What the course's own script says of each text that is typed for each question."""
    asked = [[questions()[name], texts] for name, texts in typed.items()]
    command = [program("node", "nodejs"), "--input-type=module", "--eval", _LOOK_UP]
    run = subprocess.run(
        command, input=json.dumps(asked), capture_output=True, encoding="utf-8", check=True
    )
    return dict(zip(typed, json.loads(run.stdout), strict=True))


def verdicts(typed):
    return {
        name: [feedback and feedback["verdict"] for feedback in found]
        for name, found in looked_up(typed).items()
    }
