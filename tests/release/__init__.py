"""What each release offered, which later releases may add to but never lose or change.

Release 0.1.0 is pinned in this folder, and what 0.2.0 added in `added_in_0_2`. The files in each
`stored` folder were written or read by that release. Never regenerate or edit them: a later release
adds files of its own.
"""
