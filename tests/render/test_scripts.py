import subprocess

from id3core.paths import SITE
from id3core.render.html import WEB
from id3core.render.scripts import joined, scripts_in
from tests.programs import program

# The scripts from before modules. No other may join them, since they escape `npm run check`.
UNCHECKED = {
    *("diagram", "grid", "panels", "pictures"),
    *("sharing", "sheets", "stage", "terms", "text_drafts"),
}


def node(*arguments, script):
    command = [program("node", "nodejs"), *arguments]
    return subprocess.run(command, input=script, capture_output=True, encoding="utf-8")


def test_modules_run_in_import_order_and_keep_their_private_names(tmp_path):
    (tmp_path / "shown").mkdir()
    (tmp_path / "z.mjs").write_text("const own = 2;\nexport const two = own;\n")
    (tmp_path / "shown/b.mjs").write_text(
        'import {\n  two,\n} from "../z.mjs";\nconst own = two * 3;\n'
        "export function six() {\n  return own;\n}\n"
    )
    (tmp_path / "shown/a.js").write_text("console.log(six(), typeof own);\n")
    assert node(script=joined(scripts_in(tmp_path / "shown"))).stdout == "6 undefined\n"


def test_no_two_scripts_of_the_app_give_the_same_name():
    script = joined(scripts_in(WEB, SITE / "pages"))
    assert node("--input-type=module", "--check", script=script).stderr == ""


def test_a_new_script_is_a_module():
    files = scripts_in(SITE / "id3core", SITE / "pages")
    assert {file.stem for file in files if file.suffix == ".js"} <= UNCHECKED
