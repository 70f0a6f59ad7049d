layout(location = 0) in vec3 position;
layout(location = 4) in vec3 origin;
layout(location = 5) in vec4 rotation;
layout(location = 6) in vec3 scale;

uniform mat4 projection;
uniform vec3 eye;

void main() {
    gl_Position = projection * vec4(origin - eye + rotate(rotation, position * scale), 1.0);
}
