"""Pictures, which travel inside a lesson's text as Markdown's `data:` links."""

import base64
import binascii
import io
import re
from pathlib import Path

from cognarium.core.base.errors import InputError
from cognarium.core.base.files import MEGABYTE, read_bytes

FORMATS = ("PNG", "JPEG")
# What the editor can take in. It stores each as one of `FORMATS`.
SOURCE_FORMATS = (*FORMATS, "WEBP", "GIF", "BMP", "TIFF")
SOURCE_SUFFIXES = ("png", "jpg", "jpeg", "webp", "gif", "bmp", "tif", "tiff")
SOURCE_LIMIT_MB, MOST_SOURCE_PIXELS = 50, 80_000_000
MOST_PICTURES, MOST_PIXELS = 50, 3840 * 2160
STORED_SIZE, LARGEST_PNG, JPEG_QUALITY = (1920, 1080), MEGABYTE // 2, 85
DATA = r"<?data:image/(?:png|jpe?g);base64,(?P<data>[A-Za-z0-9+/=]*)>?"
# A line that holds a picture under a name, and one that shows a picture.
STORED = re.compile(rf"\[(?P<name>[^]]{{1,100}})\]:\s*{DATA}")
SHOWN = re.compile(rf"!\[(?P<words>[^]]*)\](?:\[(?P<name>[^]]{{1,100}})\]|\({DATA}\))")


def picture_from(data: str) -> bytes:
    from PIL import Image

    try:
        content = base64.b64decode(data, validate=True)
        with Image.open(io.BytesIO(content), formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise InputError(f"a picture has at most {MOST_PIXELS:,} pixels")
            image.verify()
    except (binascii.Error, OSError, SyntaxError, IndexError, Image.DecompressionBombError):
        raise InputError("this picture is damaged, or is no PNG or JPEG") from None
    return content


def data_link(content: bytes) -> str:
    kind = "png" if content.startswith(b"\x89PNG") else "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def picture_for_lesson(path: Path) -> bytes:
    """Upright, no larger than a screen, and without what a camera noted, such as the place."""
    from PIL import Image, ImageOps

    content = read_bytes(path, SOURCE_LIMIT_MB)
    try:
        with Image.open(io.BytesIO(content), formats=SOURCE_FORMATS) as opened:
            if opened.width * opened.height > MOST_SOURCE_PIXELS:
                raise InputError(f"{path} has more than the limit of {MOST_SOURCE_PIXELS:,} pixels")
            upright = ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, SyntaxError, Image.DecompressionBombError):
        kinds = ", ".join(SOURCE_FORMATS)
        raise InputError(
            f"{path} is damaged, or is not a picture of these kinds: {kinds}"
        ) from None
    upright.thumbnail(STORED_SIZE, Image.Resampling.LANCZOS)
    # Dark lines on nothing would vanish in the dark theme.
    image = Image.new("RGB", upright.size, "white")
    image.paste(upright, mask=upright)
    image.save(stored := io.BytesIO(), "PNG")
    if stored.tell() > LARGEST_PNG:
        image.save(stored := io.BytesIO(), "JPEG", quality=JPEG_QUALITY)
    return stored.getvalue()
