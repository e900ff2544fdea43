"""Pictures that tests draw for themselves."""

from PIL import Image, ImageDraw


def house(size=(480, 360)):
    picture = Image.new("RGB", (480, 360), "skyblue")
    draw = ImageDraw.Draw(picture)
    draw.rectangle((0, 270, 480, 360), "forestgreen")
    draw.ellipse((380, 20, 450, 90), "yellow")
    draw.rectangle((130, 160, 330, 300), "white", "black", 3)
    draw.polygon([(110, 160), (230, 70), (350, 160)], "red", "black")
    draw.rectangle((210, 225, 250, 300), "saddlebrown")
    for left in 150, 270:
        draw.rectangle((left, 185, left + 40, 225), "lightblue", "black", 3)
    return picture.resize(size)


def circle(colour="red"):
    picture = Image.new("RGB", (300, 300), "white")
    ImageDraw.Draw(picture).ellipse((50, 50, 250, 250), colour)
    return picture
