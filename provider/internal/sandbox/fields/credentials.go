package fields

// credentials holds each driver's block in a cloud credential.
var credentials = map[string]string{
	"alibabacredentialconfig":       `accessKeyId accessKeySecret$`,
	"amazonec2credentialconfig":     `accessKey! defaultRegion secretKey!$`,
	"azurecredentialconfig":         `clientId! clientSecret!$ environment!=AzurePublicCloud subscriptionId! tenantId`,
	"digitaloceancredentialconfig":  `accessToken!$`,
	"exoscalecredentialconfig":      `apiKey! apiSecretKey!$`,
	"googlecredentialconfig":        `authEncodedJson!$`,
	"harvestercredentialconfig":     `clusterId clusterType!=imported kubeconfigContent!$`,
	"linodecredentialconfig":        `token!$`,
	"nutanixcredentialconfig":       `endpoint! password!$ port! username!`,
	"openstackcredentialconfig":     `password!$`,
	"vmwarevspherecredentialconfig": `password!$ username! vcenter! vcenterPort!=443`,
	"s3credentialconfig": `accessKey! defaultBucket defaultEndpoint defaultEndpointCA defaultFolder defaultRegion
		defaultSkipSSLVerify secretKey!$`,
}
