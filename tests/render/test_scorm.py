import zipfile
from io import BytesIO
from xml.etree import ElementTree

from id3core.cli import main
from id3core.render.scorm.package import scorm_package

CONTENT = "{http://www.imsproject.org/xsd/imscp_rootv1p1p2}"
ADL = "{http://www.adlnet.org/xsd/adlcp_rootv1p2}"


def test_the_manifest_launches_the_page_under_any_title():
    title = "<Week 3> & “Größe”\x0b" + "x" * 300
    files = zipfile.ZipFile(BytesIO(scorm_package(b'<html lang="en">', title)))
    manifest = ElementTree.fromstring(files.read("imsmanifest.xml"))
    assert manifest.findtext(f"{CONTENT}metadata/{CONTENT}schemaversion") == "1.2"
    (organization,) = organizations = manifest.find(f"{CONTENT}organizations")
    assert organizations.get("default") == organization.get("identifier")
    item = organization.find(f"{CONTENT}item")
    assert item.findtext(f"{CONTENT}title") == "<Week 3> & “Größe” ".ljust(200, "x")
    (resource,) = manifest.find(f"{CONTENT}resources")
    assert item.get("identifierref") == resource.get("identifier")
    assert resource.get(f"{ADL}scormtype") == "sco"
    assert sorted(files.namelist()) == ["imsmanifest.xml", resource.get("href")]


def test_another_suffix_is_refused(tmp_path, capsys):
    assert main(["walkthrough", "xor", "--out", str(tmp_path / "steps.pdf")]) == 1
    assert "or in .zip for a SCORM package" in capsys.readouterr().err
