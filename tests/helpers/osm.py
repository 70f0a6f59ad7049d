"""Writes small OpenStreetMap files from points in metres."""

import math


class Sketch:
    """Ways through points (x, y), east and north of a place. Equal points are one node."""

    def __init__(self, latitude=48.0, longitude=11.0):
        self.origin, self.nodes, self.node_tags, self.items = (latitude, longitude), {}, {}, []

    def place(self, x, y):
        """The latitude and longitude of a point, by the ellipsoid's radii of curvature."""
        latitude, longitude = self.origin
        w = 1 - 0.00669438 * math.sin(math.radians(latitude)) ** 2
        normal = 6378137 / math.sqrt(w)
        east = math.degrees(x / normal / math.cos(math.radians(latitude)))
        north = math.degrees(y / (normal * (1 - 0.00669438) / w))
        return latitude + north, (longitude + east + 180) % 360 - 180

    def node(self, point, **tags):
        number = self.nodes.setdefault(tuple(point), len(self.nodes) + 1)
        self.node_tags.setdefault(number, {}).update(tags)
        return number

    def way(self, *points, **tags):
        """Add a way, and return its id. A number for a point is a node that is missing."""
        refs = (each if isinstance(each, int) else self.node(each) for each in points)
        return self._add("way", "".join(f'<nd ref="{each}"/>' for each in refs), tags)

    def street(self, *points, **tags):
        return self.way(*points, **{"highway": "residential"} | tags)

    def box(self, x, y, half, **tags):
        corners = [(x + a * half, y + b * half) for a, b in ((1, 1), (1, -1), (-1, -1), (-1, 1))]
        return self.way(*corners, corners[0], **tags)

    def relation(self, members, **tags):
        text = "".join(f'<member type="{t}" ref="{n}" role="{role}"/>' for t, n, role in members)
        return self._add("relation", text, tags)

    def _add(self, kind, members, tags):
        number = len(self.items) + 1
        self.items.append(f'<{kind} id="{number}">{members}{_tags(tags)}</{kind}>')
        return str(number)

    def text(self):
        nodes = [
            '<node id="{}" lat="{:.7f}" lon="{:.7f}">{}</node>'.format(
                number, *self.place(*point), _tags(self.node_tags[number])
            )
            for point, number in self.nodes.items()
        ]
        head = '<?xml version="1.0" encoding="UTF-8"?>', '<osm version="0.6">'
        return "\n".join([*head, *nodes, *self.items, "</osm>\n"])

    def save(self, path):
        path.write_text(self.text(), "utf-8")
        return path


def _tags(tags):
    return "".join(f'<tag k="{k.replace("__", ":")}" v="{v}"/>' for k, v in tags.items())


def grid(count, block=100):
    """A town of so many streets each way, with four houses in each block."""
    sketch, marks = Sketch(), [n * block for n in range(count)]
    for at in marks:
        sketch.street(*[(at, each) for each in marks])
        sketch.street(*[(each, at) for each in marks])
    middles = [each + block * share for each in marks[:-1] for share in (0.3, 0.7)]
    for x in middles:
        for y in middles:
            sketch.box(x, y, block / 8, building="yes")
    return sketch
