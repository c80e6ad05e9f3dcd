// Has the Vulkan driver compile the step kernel, whose SPIR-V is on standard input. wgpu cannot do
// that for a card that is not there, since it submits work as it opens a device.

#include <stdio.h>
#include <vulkan/vulkan.h>

#define CHECK(call) \
    if ((call) < 0) return fprintf(stderr, "error: %s failed\n", #call), 1

#define BINDING(number, type) {number, VK_DESCRIPTOR_TYPE_##type, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL}

// The bind groups of src/gpu/work/kernel.rs and src/gpu/step/passes.rs.
static const uint32_t COUNTS[] = {1, 3, 4};
static const VkDescriptorSetLayoutBinding GROUPS[3][4] = {
    {BINDING(0, STORAGE_BUFFER_DYNAMIC)},
    {BINDING(0, UNIFORM_BUFFER), BINDING(1, SAMPLED_IMAGE), BINDING(2, STORAGE_BUFFER)},
    {BINDING(0, STORAGE_IMAGE), BINDING(1, STORAGE_BUFFER), BINDING(2, STORAGE_BUFFER), BINDING(3, STORAGE_BUFFER)},
};

int main(void) {
    static uint32_t code[1 << 20];
    size_t bytes = fread(code, 1, sizeof code, stdin);

    VkInstance instance;
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1};
    VkInstanceCreateInfo instance_info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    CHECK(vkCreateInstance(&instance_info, NULL, &instance));
    VkPhysicalDevice adapter;
    CHECK(vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &adapter));
    VkDevice device;
    CHECK(vkCreateDevice(adapter, &(VkDeviceCreateInfo){.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO}, NULL, &device));

    VkDescriptorSetLayout groups[3];
    for (int group = 0; group < 3; group++) {
        VkDescriptorSetLayoutCreateInfo info = {
            VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = COUNTS[group], .pBindings = GROUPS[group]};
        CHECK(vkCreateDescriptorSetLayout(device, &info, NULL, &groups[group]));
    }
    VkComputePipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = "main"}};
    VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 3, .pSetLayouts = groups};
    CHECK(vkCreatePipelineLayout(device, &layout, NULL, &info.layout));
    VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = bytes, .pCode = code};
    CHECK(vkCreateShaderModule(device, &module, NULL, &info.stage.module));
    VkPipeline pipeline;
    CHECK(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return 0;
}
