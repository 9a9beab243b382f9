"""`id3lab course`."""

import argparse

from id3core.cli import output


def register(commands: argparse._SubParsersAction) -> None:
    course = commands.add_parser("course", help="write the lessons as one offline file")
    output.add_page_argument(course)
    course.set_defaults(run=write_course)


def write_course(args: argparse.Namespace) -> None:
    from id3core.teach.course.file import course_file, course_package

    as_package = output.names_a_package(args.out)
    with output.progress("Preparing the course"):
        content = course_package() if as_package else course_file()
    args.out.write_bytes(content)
