"""From a file or bytes to the upright sRGB picture that both the user and the model see."""

from altsmith.pictures.finding import PICTURE_SUFFIXES, find_pictures
from altsmith.pictures.flaws import find_flaw
from altsmith.pictures.loading import PictureSource, load_picture
from altsmith.pictures.picture import Picture
from altsmith.pictures.view import model_view

__all__ = ["PICTURE_SUFFIXES", "Picture", "PictureSource", "find_flaw", "find_pictures", "load_picture", "model_view"]
