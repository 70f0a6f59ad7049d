import math

import pytest
from pytest import approx

from jounce import Vec3
from jounce.components import HubPath, Mount, MultiLink, Wheel
from jounce.components.wheels.hub_path import CarrierPose
from jounce.testing import Rig


@pytest.mark.parametrize("travel", [-0.115, 0.033, 0.12])
def test_five_separate_links_all_keep_their_lengths(travel):
    path, links, pose = HubPath(), MultiLink(), CarrierPose()
    Rig([Wheel(), path, links, Mount(position=(0, 0.8, 0))])

    path.find_pose(pose, travel, travel, 0.0)

    for inner, outer in links.links():
        moved = pose.offset + Vec3(0, 0, travel) + pose.rotation.rotate(outer)
        assert math.dist(moved, inner) == approx(math.dist(outer, inner), abs=5e-5)
