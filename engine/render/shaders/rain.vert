// A streak for each raindrop. They fall through a box round the eye, which repeats without end.

uniform vec4 fallen;  // How far the drops have moved past the eye, in boxes; the box's width.
uniform vec4 streak;  // How far a drop moves while the shutter is open.

out vec2 corner;
flat out float opacity;

void main() {
    corner = corner_of(gl_VertexID);
    // The R3 sequence, whose points are evenly spread however many are taken.
    vec3 start = fract(float(gl_InstanceID) * vec3(0.8191725, 0.6710436, 0.5497005));
    start += 0.15 * hash(start * 911.0) * vec3(1.0, -1.0, 3.0);
    vec3 middle = (fract(start + fallen.xyz) - 0.5) * fallen.w;
    float range = length(middle), width = max(0.004, 0.8 * pixel * range);
    vec3 across = normalize(cross(streak.xyz, middle)) * width;
    // None is drawn right by the eye, where it would be inside a cab.
    opacity = 0.3 * smoothstep(1.2, 2.0, range) * (1.0 - smoothstep(0.3, 0.5, range / fallen.w));
    vec3 point = middle - across * corner.x + streak.xyz * (0.5 * corner.y);
    gl_Position = opacity > 0.0 ? projection * vec4(point, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
