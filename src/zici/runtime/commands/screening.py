"""The one search that every text pays for. `cues` takes long to import, and longer to run."""

import re

may_have_cue = re.compile(
    r"不[对對是]|[错錯]了|算了|口[误誤]|[没沒][说說]|我是[说說]|意思是|[别別甭]|不[要用必]"
    r"|[还還]是先?不|[哦噢喔啊呃不\W]不"
).search
"""Of a text as it came, in either script."""
