"""A comparison as one HTML file that needs no script and nothing outside itself."""

from smallprint.comparison import Comparison
from smallprint.sharing import change_wording
from smallprint.sharing.frame import render
from smallprint.sharing.html_report import public_name


def changes_html(comparison: Comparison) -> str:
    telling = change_wording.Telling(comparison)
    names = [(label, public_name(version.source)) for label, version in telling.versions]
    return render("changes.html", telling=telling, names=names, says=change_wording)
