"""Small OpenDRIVE files, written from their parts."""

import math

import jounce


def tag(name, *children, **attributes):
    listed = "".join(f' {key.rstrip("_")}="{value}"' for key, value in attributes.items())
    return (
        f"<{name}{listed}>\n{''.join(children)}</{name}>\n" if children else f"<{name}{listed}/>\n"
    )


def cubic(name, a, b=0, c=0, d=0, **where):
    return tag(name, a=a, b=b, c=c, d=d, **where)


def lane(id, *parts, width=3.5, type="driving", **attributes):
    widths = [cubic("width", width, sOffset=0)] if width else []
    return tag("lane", *widths, *parts, id=id, type=type, **attributes)


def section(left=(), right=(), s=0, **attributes):
    centre = tag("center", lane(0, tag("roadMark", sOffset=0, type="broken"), width=0, type="none"))
    sides = [tag(name, *lanes) for name, lanes in (("left", left), ("right", right)) if lanes]
    return tag("laneSection", centre, *sides, s=s, **attributes)


def road(id, *parts, shape="<line/>", length=100, at=(0, 0, 0), lanes=(), junction=-1, rule="RHT"):
    geometry = tag("geometry", shape, s=0, x=at[0], y=at[1], hdg=at[2], length=length)
    lanes = tag("lanes", *(lanes or [section([lane(1)], [lane(-1)])]))
    plan = tag("planView", geometry)
    return tag("road", plan, lanes, *parts, id=id, length=length, junction=junction, rule=rule)


def document(*parts):
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tag("OpenDRIVE", tag("header"), *parts)


def save(folder, *parts):
    path = folder / "map.xodr"
    path.write_text(document(*parts), encoding="utf-8")
    return path


def world_of(folder, *parts):
    return jounce.World(save(folder, *parts))


def fork(*approach):
    """Road 1 runs east to (100, 0). From there 11 leads on to 2, and 12 turns right into 3."""

    def connector(id, onto, **shape):
        onward = tag(
            "link", tag("successor", elementType="road", elementId=onto, contactPoint="start")
        )
        lanes = [section(right=[lane(-1, tag("link", tag("successor", id=-1)))])]
        return road(id, onward, at=(100, 0, 0), lanes=lanes, junction=9, **shape)

    link = tag("laneLink", from_=-1, to=-1)
    connections = [
        tag("connection", link, incomingRoad=1, connectingRoad=id, contactPoint="start")
        for id in (11, 12)
    ]
    return [
        road(1, tag("type", tag("speed", max=36, unit="km/h"), s=0, type="town"), *approach),
        road(2, at=(120, 0, 0)),
        road(3, at=(110, -10, -math.pi / 2)),
        connector(11, 2, length=20),
        connector(12, 3, length=5 * math.pi, shape=tag("arc", curvature=-0.1)),
        tag("junction", *connections, tag("priority", high=11, low=12), id=9),
    ]
