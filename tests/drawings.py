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


def text(words, size=(480, 200), points=24, at=(20, 20), paper="white", ink="black"):
    picture = Image.new("RGB", size, paper)
    ImageDraw.Draw(picture).multiline_text(at, words, ink, font_size=points, spacing=points // 2)
    return picture


def bar_chart():
    picture = text("Rainfall by season", size=(520, 400), at=(150, 12))
    draw = ImageDraw.Draw(picture)
    draw.line([(60, 60), (60, 340), (500, 340)], "black", 2)
    for step in range(5):
        draw.text((50, 340 - 65 * step), str(20 * step), "black", anchor="rm", font_size=16)
    for place, (season, height) in enumerate({"Spring": 170, "Summer": 90, "Autumn": 220, "Winter": 260}.items()):
        draw.rectangle((85 + 105 * place, 340 - height, 155 + 105 * place, 340), "steelblue")
        draw.text((120 + 105 * place, 360), season, "black", anchor="mm", font_size=16)
    return picture


def house_with_sign(words):
    picture = house()
    picture.paste(text(words, size=(190, 56), points=36, at=(10, 6)), (270, 296))
    return picture
